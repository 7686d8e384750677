package org.intergrid.engine;

import com.google.protobuf.AbstractMessage;
import com.google.protobuf.Message;
import java.util.Arrays;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a component that exchanges no messages. Nothing can disturb such a component, so it
 * takes many turns in a row, while its state is in the processor's cache. Each of its events is
 * then recorded at its own time, so the run's events come in their usual order.
 */
final class IsolatedComponent implements Component {
  /** It stops at the end of the turn in which it has so many events. */
  private static final int EVENTS_AHEAD = 64;

  private final QueuedComponent real;
  private long[] timesMs = new long[2 * EVENTS_AHEAD];

  /** Null stands for a turn that recorded nothing, which the run must still wait for. */
  private @Nullable AbstractMessage[] events = new AbstractMessage[2 * EVENTS_AHEAD];

  private int size;
  private int next;
  private long nextMs;

  IsolatedComponent(Model model, Address address) {
    HostedComponent hosted =
        new HostedComponent(
            address,
            model.create(address),
            0,
            model.seed(),
            model.network(),
            (atMs, source, event) -> keep(atMs, (AbstractMessage) event),
            envelope -> {
              throw notIsolated(envelope.to());
            });
    real = new QueuedComponent(0, hosted, model.feed(address));
    nextMs = real.nextMs();
  }

  private void keep(long atMs, @Nullable AbstractMessage event) {
    if (size == events.length) {
      timesMs = Arrays.copyOf(timesMs, 2 * size);
      events = Arrays.copyOf(events, 2 * size);
    }
    timesMs[size] = atMs;
    events[size++] = event;
  }

  @Override
  public void onWake(Context context) {
    if (next == size) {
      runAhead();
    }
    for (; next < size && timesMs[next] == nextMs; next++) {
      Message event = events[next];
      events[next] = null;
      if (event != null) {
        context.record(event);
      }
    }
    nextMs = next < size ? timesMs[next] : real.nextMs();
  }

  /** A run cannot end while a component has work, so only then is a later turn sure to come. */
  private void runAhead() {
    next = 0;
    size = 0;
    do {
      int before = size;
      long atMs = real.nextMs();
      real.takeTurn(atMs);
      if (size == before) {
        keep(atMs, null);
      }
    } while (size < EVENTS_AHEAD && real.hasWork() && real.nextMs() != Times.NEVER);
  }

  @Override
  public long nextWakeMs() {
    return nextMs;
  }

  @Override
  public boolean busy() {
    return next < size || real.hasWork();
  }

  /** The real component has applied the event already. */
  @Override
  public void apply(Message event, long atMs) {}

  @Override
  public void onMessage(Address from, Message message, Context context) {
    throw notIsolated(from);
  }

  private IllegalStateException notIsolated(Address peer) {
    return new IllegalStateException(
        real.hosted.address() + " was said to be isolated, but has a message to or from " + peer);
  }

  @Override
  public Message snapshot() {
    throw new UnsupportedOperationException("its state is ahead of the run");
  }

  @Override
  public void restore(Message snapshot) {
    throw new UnsupportedOperationException("its state is ahead of the run");
  }
}
