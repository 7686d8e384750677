package org.intergrid.protocol;

import com.google.protobuf.Message;

/** A component that passes every call on, for a wrapper to override the ones that it changes. */
public abstract class ForwardingComponent implements Component {
  protected final Component inner;

  protected ForwardingComponent(Component inner) {
    this.inner = inner;
  }

  @Override
  public void onMessage(Address from, Message message, Context context) {
    inner.onMessage(from, message, context);
  }

  @Override
  public void onWake(Context context) {
    inner.onWake(context);
  }

  @Override
  public void apply(Message event, long atMs) {
    inner.apply(event, atMs);
  }

  @Override
  public long nextWakeMs() {
    return inner.nextWakeMs();
  }

  @Override
  public boolean busy() {
    return inner.busy();
  }

  @Override
  public Message snapshot() {
    return inner.snapshot();
  }

  @Override
  public void restore(Message snapshot) {
    inner.restore(snapshot);
  }
}
