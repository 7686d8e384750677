package org.intergrid.cluster.node;

import com.google.protobuf.Message;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;

/**
 * A component whose whole state is one message, which is also its snapshot. Unless a subclass says
 * otherwise, an event is the next state, and it never wakes. No run waits for it.
 */
public abstract class ToyComponent<S extends Message> implements Component {
  private final Class<S> type;
  protected S state;

  protected ToyComponent(Class<S> type, S state) {
    this.type = type;
    this.state = state;
  }

  @Override
  public void onWake(Context context) {}

  @Override
  public void apply(Message event, long atMs) {
    state = type.cast(event);
  }

  @Override
  public long nextWakeMs() {
    return Times.NEVER;
  }

  @Override
  public boolean busy() {
    return false;
  }

  @Override
  public Message snapshot() {
    return state;
  }

  @Override
  public void restore(Message snapshot) {
    state = type.cast(snapshot);
  }
}
