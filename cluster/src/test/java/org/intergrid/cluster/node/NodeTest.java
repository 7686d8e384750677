package org.intergrid.cluster.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.cluster.tls.Authority;
import org.intergrid.cluster.tls.Identity;
import org.intergrid.cluster.wire.Chunk;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.wire.Packed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
  void aLargeMessageIsCutUpAndPutTogether() {
    byte[] body = new byte[2 * Chunks.BYTES + 5];
    new java.util.Random(1).nextBytes(body);
    Message large = Packed.newBuilder().setBody(ByteString.copyFrom(body)).build();
    List<Message> sent = new ArrayList<>();
    Chunks.send(large, sent::add);
    Chunks chunks = new Chunks();
    assertThat(sent).hasSize(3);
    assertThat(chunks.add((Chunk) sent.get(2))).isEmpty();
    assertThat(chunks.add((Chunk) sent.get(0))).isEmpty();
    assertThat(chunks.add((Chunk) sent.get(1))).contains(large);
  }

  private static Path issue(Authority authority, String name, Identity.CertificateRole role) {
    return authority.issue(new Identity(name, role), List.of("127.0.0.1"), Duration.ofDays(1));
  }

  private static Node node(Path checked, Path presented) {
    Config extra = ConfigFactory.parseMap(java.util.Map.of(NodeTls.FOLDER, presented.toString()));
    return new Node(new NodeSettings(Endpoint.LOOPBACK, checked, null), extra);
  }
}
