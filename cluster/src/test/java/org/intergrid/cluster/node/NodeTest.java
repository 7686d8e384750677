package org.intergrid.cluster.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akka.actor.Address;
import akka.actor.ExtendedActorSystem;
import akka.actor.testkit.typed.javadsl.TestProbe;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.Props;
import akka.actor.typed.javadsl.Adapter;
import akka.actor.typed.javadsl.Behaviors;
import akka.cluster.Cluster;
import akka.remote.RemoteActorRefProvider;
import com.google.protobuf.Message;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.intergrid.cluster.tls.Authority;
import org.intergrid.cluster.tls.Identity;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.wire.Packed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Option;

class NodeTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @TempDir Path folder;

  @Test
  void anAddressOffLoopbackNeedsANodesCredentials() {
    Endpoint documentation = new Endpoint("192.0.2.1", 2551);
    assertThatThrownBy(() -> new NodeSettings(documentation, null, null))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("mutual TLS");
    Path user = issue(Authority.create(folder), "ada", Identity.CertificateRole.ADMIN);
    assertThatThrownBy(() -> new NodeSettings(documentation, user, null))
        .hasMessageContaining("not a node's credentials");
  }

  @Test
  void onlyTheAuthoritysOwnNodesJoin() throws Exception {
    Path log = folder.resolve("node.log");
    NodeLog.writeTo(log);
    Authority ours = Authority.create(folder.resolve("ours"));
    Path own = issue(ours, "node", Identity.CertificateRole.NODE);
    Path foreign =
        issue(Authority.create(folder.resolve("theirs")), "node", Identity.CertificateRole.NODE);
    // The stranger trusts us, so that it is our check that turns it away.
    Files.write(foreign.resolve("ca.pem"), Files.readAllBytes(own.resolve("ca.pem")));
    Path admin = issue(ours, "ada", Identity.CertificateRole.ADMIN);
    try (Node first = node(own, own);
        Node stranger = node(foreign, foreign);
        Node user = node(own, admin);
        Node second = node(own, own)) {
      List.of(first, stranger, user).forEach(node -> node.join(List.of(first.endpoint())));
      long deadline = System.nanoTime() + PATIENCE.toNanos();
      while (!Files.readString(log).contains("is not a node") && System.nanoTime() < deadline) {
        first.awaitMembers(2, Duration.ofMillis(100));
      }
      assertThat(Files.readString(log)).contains("CN=ada,OU=admin is not a node");
      second.join(List.of(first.endpoint()));
      assertThat(first.awaitMembers(2, PATIENCE)).isTrue();
      assertThat(first.members()).containsExactly(first.endpoint(), second.endpoint());
    }
  }

  @Test
  void anActorThatWasWrittenToBeforeItStartedGoesOnHearing() throws ClassNotFoundException {
    Config eager =
        ConfigFactory.parseString(
            """
          akka.remote.artery.advanced.compression {
            actor-refs.advertisement-interval = 50ms
            manifests.advertisement-interval = 50ms
          }
          """);
    NodeSettings plain = new NodeSettings(Endpoint.LOOPBACK, null, null);
    try (Node sender = new Node(plain, eager);
        Node receiver = new Node(plain, eager)) {
      sender.join(List.of(sender.endpoint()));
      receiver.join(List.of(sender.endpoint()));
      assertThat(sender.awaitMembers(2, PATIENCE)).isTrue();
      TestProbe<Message> heard = TestProbe.create(receiver.system());
      ActorRefResolver paths = ActorRefResolver.get(sender.system());
      ActorRef<Message> late =
          paths.resolveActorRef(Node.addressOf(receiver.endpoint()) + "/system/late");
      Message message = Packed.getDefaultInstance();

      // Messages between two nodes stay in order, so the second shows that the first has arrived.
      late.tell(message);
      paths
          .resolveActorRef(
              ActorRefResolver.get(receiver.system()).toSerializationFormat(heard.ref()))
          .tell(message);
      heard.receiveMessage(PATIENCE);
      receiver
          .system()
          .systemActorOf(
              Behaviors.monitor(Message.class, heard.ref(), Behaviors.ignore()),
              "late",
              Props.empty());

      // Tables of manifests go out as often as tables of actors would, and so tell how many have.
      TestProbe<Object> tables = TestProbe.create(sender.system());
      // Java source cannot name a class that is nested in two Scala objects.
      Class<?> received =
          Class.forName(
              "akka.remote.artery.compress.CompressionProtocol$Events$ReceivedClassManifestCompressionTable");
      sender
          .system()
          .classicSystem()
          .eventStream()
          .subscribe(Adapter.toClassic(tables.ref()), received);
      for (int table = 0; table < 4; table++) {
        tables.receiveMessage(PATIENCE);
        late.tell(message);
        heard.receiveMessage(PATIENCE);
      }
    }
  }

  @Test
  void aNodeThatQuarantinesItsSeedBeforeItIsLetInEnds() {
    NodeSettings plain = new NodeSettings(Endpoint.LOOPBACK, null, null);
    try (Node seed = new Node(plain, ConfigFactory.empty());
        Node joiner = new Node(plain, ConfigFactory.empty())) {
      // The seed has founded no cluster, so it answers, but lets nobody in.
      joiner.join(List.of(seed.endpoint()));
      Address address = Node.addressOf(seed.endpoint());
      ExtendedActorSystem system = (ExtendedActorSystem) joiner.system().classicSystem();
      system.actorSelection(address + "/system").resolveOne(PATIENCE).toCompletableFuture().join();
      long uid = Cluster.get(seed.system()).selfUniqueAddress().longUid();

      ((RemoteActorRefProvider) system.provider())
          .quarantine(address, Option.apply(uid), "its control stream broke");

      assertThat(joiner.system().getWhenTerminated()).succeedsWithin(PATIENCE);
    }
  }

  private static Path issue(Authority authority, String name, Identity.CertificateRole role) {
    return authority.issue(new Identity(name, role), List.of("127.0.0.1"), Duration.ofDays(1));
  }

  private static Node node(Path checked, Path presented) {
    Config extra = ConfigFactory.parseMap(java.util.Map.of(NodeTls.FOLDER, presented.toString()));
    return new Node(new NodeSettings(Endpoint.LOOPBACK, checked, null), extra);
  }
}
