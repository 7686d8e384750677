package org.intergrid.cluster.live;

import com.google.protobuf.Message;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.intergrid.cluster.node.ToyComponent;
import org.intergrid.engine.Feed;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Outage;

/** A deployment in which every component is a tally that is set up with a million. */
final class Tallies implements LiveModel {
  static final int SET_UP = 1_000_000;

  static Outage add(int count) {
    return Outage.newBuilder().setSlots(count).build();
  }

  @Override
  public long seed() {
    return 1;
  }

  @Override
  public boolean hosts(Address component) {
    return true;
  }

  @Override
  public Component create(Address address) {
    return new Tally();
  }

  @Override
  public List<Message> setup(Address address) {
    return List.of(add(SET_UP));
  }

  @Override
  public Iterator<Feed> workload(Address address, long zeroMs) {
    return Collections.emptyIterator();
  }

  /** Adds up what it is sent, and throws after recording a negative count. It can tick, too. */
  private static final class Tally extends ToyComponent<Outage> {
    Tally() {
      super(Outage.class, Outage.newBuilder().setUntilMs(Times.NEVER).build());
    }

    @Override
    public void onMessage(Address from, Message message, Context context) {
      context.record(message);
      if (((Outage) message).getSlots() < 0) {
        throw new IllegalStateException("negative");
      }
      context.send(from, state);
    }

    @Override
    public void onWake(Context context) {
      context.record(add(1).toBuilder().setUntilMs(context.nowMs() + 1000).build());
      context.send(Address.gateway("a"), state);
    }

    @Override
    public void apply(Message event, long atMs) {
      Outage added = (Outage) event;
      state =
          state.toBuilder().mergeFrom(added).setSlots(state.getSlots() + added.getSlots()).build();
    }

    @Override
    public long nextWakeMs() {
      return state.getUntilMs();
    }
  }
}
