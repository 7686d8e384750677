package org.intergrid.engine;

import com.google.protobuf.Message;
import java.util.function.Consumer;
import org.intergrid.engine.network.Envelope;
import org.intergrid.engine.network.Network;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.Draws;

/**
 * Runs one component's decisions for a host: it supplies the context, applies and reports events,
 * and numbers what is sent. To resume, a host needs the component's state and {@link #sent}.
 */
public final class HostedComponent {
  private final Address address;
  private final Component component;
  private final long seed;
  private final Network network;
  private final EventSink events;
  private final Consumer<Envelope> outbox;
  private final Context context = new Decision();
  private long sent;
  private long nowMs;

  /** Hosts a component that has so far sent {@code sent} messages. */
  public HostedComponent(
      Address address,
      Component component,
      long sent,
      long seed,
      Network network,
      EventSink events,
      Consumer<Envelope> outbox) {
    this.address = address;
    this.component = component;
    this.sent = sent;
    this.seed = Draws.mix(seed, address.toString());
    this.network = network;
    this.events = events;
    this.outbox = outbox;
  }

  public Address address() {
    return address;
  }

  public Component component() {
    return component;
  }

  /** How many messages the component has sent, lost ones included. */
  public long sent() {
    return sent;
  }

  public void deliver(Address from, Message payload, long atMs) {
    nowMs = atMs;
    component.onMessage(from, payload, context);
  }

  /**
   * Wakes the component if it is due. Call it after all the messages of an instant. Returns when it
   * is next due.
   */
  public long wakeIfDue(long atMs) {
    long wakeMs = component.nextWakeMs();
    if (wakeMs <= atMs) {
      nowMs = atMs;
      component.onWake(context);
      wakeMs = component.nextWakeMs();
      if (wakeMs <= atMs) {
        throw new IllegalStateException(
            address + " is still due after its wake at " + atMs + " ms");
      }
    }
    return wakeMs;
  }

  private final class Decision implements Context {
    @Override
    public long nowMs() {
      return nowMs;
    }

    @Override
    public void record(Message event) {
      component.apply(event, nowMs);
      events.accept(nowMs, address, event);
    }

    @Override
    public void send(Address to, Message message) {
      network.carry(address, to, nowMs, sent++, message, outbox);
    }

    @Override
    public double random(String purpose, String key) {
      return Draws.uniform(Draws.mix(Draws.mix(seed, purpose), key));
    }
  }
}
