package org.intergrid.engine.testkit;

import com.google.protobuf.Message;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;

/** A probe's place among the components, which puts it behind the same links and delays. */
final class ProbeComponent implements Component {
  record Received(Address from, Message message) {}

  /** What has arrived, less what the test has expected. */
  final List<Received> unread = new ArrayList<>();

  /** The receiver of each message that the test has handed over, to be sent on. */
  final Queue<Address> receivers = new ArrayDeque<>();

  @Override
  public void onMessage(Address from, Message message, Context context) {
    if (from.equals(Address.WORKLOAD)) {
      context.send(receivers.remove(), message);
    } else {
      unread.add(new Received(from, message));
    }
  }

  @Override
  public void onWake(Context context) {}

  @Override
  public void apply(Message event, long atMs) {}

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
    throw new UnsupportedOperationException("a probe is never journalled");
  }

  @Override
  public void restore(Message snapshot) {
    throw new UnsupportedOperationException("a probe is never journalled");
  }
}
