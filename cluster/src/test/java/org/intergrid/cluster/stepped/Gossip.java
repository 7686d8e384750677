package org.intergrid.cluster.stepped;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.intergrid.cluster.node.ToyComponent;
import org.intergrid.engine.EventQueue;
import org.intergrid.engine.Feed;
import org.intergrid.engine.Model;
import org.intergrid.engine.network.Network;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.engine.network.SimulatedNetwork;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Ack;
import org.intergrid.protocol.wire.Frame;
import org.intergrid.protocol.wire.Packed;
import org.intergrid.protocol.wire.Timing;

/**
 * A toy federation. Rumours hop between random sites, each of which hashes all that it hears, so
 * any change of order shows in every later event. Heartbeats are upkeep, and go on for ever.
 *
 * @param seed a negative one makes every heartbeat throw
 * @param rumourBytes the size of the first site's first rumour
 */
record Gossip(long seed, int grids, int rumourBytes) implements Model {
  private static final int SITES = 3;
  private static final int HOPS = 12;
  private static final int RUMOURS = 8;

  /** One event, as a sink gets it. */
  record Heard(long atMs, Address source, Message event) {}

  /** Opens a model from its three numbers. */
  public static final class Source implements ModelSource {
    @Override
    public Model open(List<String> arguments) {
      int[] numbers = arguments.stream().mapToInt(Integer::parseInt).toArray();
      return new Gossip(numbers[0], numbers[1], numbers[2]);
    }

    @Override
    public byte[] pack(List<String> arguments) {
      throw new UnsupportedOperationException("no other host takes part");
    }

    @Override
    public List<String> unpack(byte[] bundle, Path folder) {
      throw new UnsupportedOperationException("no other host takes part");
    }
  }

  List<String> arguments() {
    return List.of("" + seed, "" + grids, "" + rumourBytes);
  }

  /** What the actors of a launch with so many nodes know. */
  RunContext onNodes(int nodes, long launch) {
    return new RunContext(new RunKeys("test"), launch, nodes, this, ShardLayout.of(this, nodes));
  }

  /** The events of a run in one process. */
  List<Heard> reference() {
    List<Heard> events = new ArrayList<>();
    EventQueue queue =
        new EventQueue(
            this, (at, source, event) -> events.add(new Heard(at, source, event)), e -> {});
    List<Address> addresses = addresses();
    for (int rank = 0; rank < addresses.size(); rank++) {
      queue.add(rank, addresses.get(rank), create(addresses.get(rank)), 0);
    }
    while (queue.work() > 0) {
      queue.takeTurn();
    }
    return events;
  }

  @Override
  public List<Address> addresses() {
    return IntStream.range(0, grids * SITES).mapToObj(Gossip::site).sorted().toList();
  }

  private static Address site(int number) {
    return Address.site("g" + number / SITES + "/s" + number % SITES);
  }

  @Override
  public Component create(Address address) {
    return new Gossiper();
  }

  @Override
  public Network network() {
    Timing timing = Timing.newBuilder().setWithinGridMs(2).setBetweenGridsMs(20).build();
    return new SimulatedNetwork(
        seed, timing, new NetworkFaults(0.02, 0.05, (seed & 1) * 5, List.of()));
  }

  @Override
  public Iterator<Feed> feed(Address address) {
    return IntStream.range(0, RUMOURS)
        .mapToObj(
            n -> {
              int bytes = n == 0 && address.equals(site(0)) ? rumourBytes : 0;
              Packed load =
                  Packed.newBuilder().setBody(ByteString.copyFrom(new byte[bytes])).build();
              return new Feed(
                  n * 300L - 10 + Math.floorMod(address.hashCode() * (n + 1), 7) * 20L,
                  Frame.newBuilder().setNumber(HOPS).setPayload(load).build());
            })
        .iterator();
  }

  /** Its state is a hash, and the time of the next heartbeat. */
  private final class Gossiper extends ToyComponent<Ack> {
    Gossiper() {
      super(Ack.class, Ack.newBuilder().setNext(Times.NEVER).build());
    }

    @Override
    public void onMessage(Address from, Message message, Context context) {
      long hash = (state.getSession() * 31 + from.hashCode()) * 31 + message.getSerializedSize();
      long beatMs = Math.min(state.getNext(), context.nowMs() + 70);
      context.record(Ack.newBuilder().setSession(hash).setNext(beatMs).build());
      if (message instanceof Frame rumour && rumour.getNumber() > 0) {
        context.send(anyone(context), rumour.toBuilder().setNumber(rumour.getNumber() - 1).build());
      }
    }

    // Now and then, an address at which nothing stands.
    private Address anyone(Context context) {
      double draw = context.random("peer", Long.toString(state.getSession()));
      return site((int) (draw * (grids * SITES + 0.2)));
    }

    @Override
    public void onWake(Context context) {
      if (seed < 0) {
        throw new IllegalStateException("a planted fault");
      }
      context.record(state.toBuilder().setNext(context.nowMs() + 70).build());
      context.send(anyone(context), state);
    }

    @Override
    public long nextWakeMs() {
      return state.getNext();
    }
  }
}
