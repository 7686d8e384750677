package org.intergrid.cluster.live;

import akka.actor.CoordinatedShutdown;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Props;
import akka.actor.typed.SupervisorStrategy;
import akka.actor.typed.javadsl.Behaviors;
import akka.cluster.sharding.typed.ShardingMessageExtractor;
import akka.cluster.sharding.typed.javadsl.ClusterSharding;
import akka.cluster.sharding.typed.javadsl.Entity;
import akka.cluster.sharding.typed.javadsl.EntityTypeKey;
import akka.cluster.typed.Cluster;
import com.google.protobuf.Message;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import org.intergrid.cluster.live.wire.Answer;
import org.intergrid.cluster.live.wire.Census;
import org.intergrid.cluster.live.wire.Decisions;
import org.intergrid.cluster.live.wire.Following;
import org.intergrid.cluster.live.wire.Input;
import org.intergrid.cluster.live.wire.NodeReport;
import org.intergrid.cluster.live.wire.Published;
import org.intergrid.cluster.node.Chunks;
import org.intergrid.cluster.wire.Chunk;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Wire;

/**
 * Routes a node's messages: to entities through sharding, to peers through the outlet, and the rest
 * to a node's desk, the one actor that takes answers, events and messages for outside addresses.
 */
final class MessageRouter {
  private static final String DESK = "live-desk";
  private static final int SHARDS = 127;
  private static final int BYTES_PER_INPUT = 512 * 1024;
  private static final int BYTES_PER_ANSWER = 4_000_000;
  private static final int ANSWERS_IN_PIECES = 32;

  final LiveModel model;
  final LiveClock clock;
  final String node;
  final PendingRequests requests = new PendingRequests();
  final EventSubscribers subscribers = new EventSubscribers();
  final Set<Address> localEntities = ConcurrentHashMap.newKeySet();
  final Map<Address, BiConsumer<Address, Message>> attached = new ConcurrentHashMap<>();
  final LongAdder rows = new LongAdder();

  private final Chunks chunks = new Chunks(ANSWERS_IN_PIECES);
  private final ActorSystem<?> system;
  private final LiveHost.Outlet outlet;
  private final ActorRef<Message> desk;
  private final ActorRef<Input> region;

  MessageRouter(ActorSystem<?> system, LiveModel model, LiveClock clock, LiveHost.Outlet outlet) {
    this.system = system;
    this.model = model;
    this.clock = clock;
    this.outlet = outlet;
    node = Cluster.get(system).selfMember().address().toString();
    desk =
        system.systemActorOf(
            Behaviors.supervise(
                    Behaviors.<Message>receiveMessage(
                        message -> {
                          atDesk(message);
                          return Behaviors.same();
                        }))
                .onFailure(SupervisorStrategy.resume()),
            DESK,
            Props.empty());
    region =
        ClusterSharding.get(system)
            .init(
                Entity.of(
                        EntityTypeKey.create(Message.class, "live"),
                        entity -> LiveEntity.create(Address.parse(entity.getEntityId()), this))
                    .withMessageExtractor(new ByGrid()));
  }

  boolean isStopping() {
    return CoordinatedShutdown.get(system).getShutdownReason().isPresent();
  }

  void post(Input input) {
    region.tell(input);
  }

  void post(Address from, Address to, List<Message> messages) {
    boolean component = to.role().isComponent();
    if (component && !model.hosts(to)) {
      outlet.carry(from, to, messages);
      return;
    }
    Input.Builder input = Input.newBuilder().setFrom(from.toString()).setTo(to.toString());
    int bytes = 0;
    for (int i = 0; i < messages.size(); i++) {
      input.addMessages(Wire.pack(messages.get(i)));
      bytes += messages.get(i).getSerializedSize();
      if (i + 1 == messages.size() || bytes > BYTES_PER_INPUT) {
        if (component) {
          post(input.build());
        } else {
          toEveryDesk(input.build());
        }
        input.clearMessages();
        bytes = 0;
      }
    }
  }

  void answer(String asker, Answer answer) {
    if (asker.equals(node)) {
      requests.redeem(answer);
    } else if (answer.getSerializedSize() <= BYTES_PER_ANSWER) {
      toDesk(asker, answer);
    } else {
      Chunks.send(answer, chunk -> toDesk(asker, chunk));
    }
  }

  void journalled(Address source, Decisions row) {
    rows.increment();
    subscribers.publish(source, row, this::toDesk);
  }

  void toDesk(String address, Message message) {
    ActorRef<Message> target =
        address.equals(node)
            ? desk
            : ActorRefResolver.get(system).resolveActorRef(address + "/system/" + DESK);
    target.tell(message);
  }

  void toEveryDesk(Message message) {
    for (akka.cluster.Member member : Cluster.get(system).state().getMembers()) {
      toDesk(member.address().toString(), message);
    }
  }

  private void atDesk(Message message) {
    if (message instanceof Answer answer) {
      requests.redeem(answer);
    } else if (message instanceof Chunk chunk) {
      chunks.add(chunk).ifPresent(this::atDesk);
    } else if (message instanceof Published published) {
      subscribers.deliver(published);
    } else if (message instanceof Following following) {
      subscribers.note(following);
    } else if (message instanceof Census census) {
      Answer.Builder answer = Answer.newBuilder().setTicket(census.getTicket());
      answer(census.getReplyTo(), answer.addMessages(Wire.pack(report())).build());
    } else if (message instanceof Input input) {
      BiConsumer<Address, Message> receiver = attached.get(Address.parse(input.getTo()));
      if (receiver != null) {
        Address from = Address.parse(input.getFrom());
        input.getMessagesList().forEach(packed -> receiver.accept(from, Wire.unpack(packed)));
      }
    }
  }

  private NodeReport report() {
    return NodeReport.newBuilder()
        .setPid(ProcessHandle.current().pid())
        .setComponents(localEntities.size())
        .addAllGrids(
            localEntities.stream()
                .filter(address -> address.role() == Address.Role.MANAGER)
                .map(Address::name)
                .sorted()
                .toList())
        .build();
  }

  /** A grid's components share a shard, so that most of a request's messages stay on one node. */
  private static final class ByGrid extends ShardingMessageExtractor<Input, Message> {
    @Override
    public String entityId(Input input) {
      return input.getTo();
    }

    @Override
    public String shardId(String entityId) {
      return Integer.toString(Math.floorMod(Address.parse(entityId).grid().hashCode(), SHARDS));
    }

    @Override
    public Message unwrapMessage(Input input) {
      return input;
    }
  }
}
