package org.intergrid.engine.testkit;

import com.google.protobuf.Message;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.intergrid.engine.testkit.ProbeComponent.Received;
import org.intergrid.protocol.Address;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a neighbour of the components under test: a site, a gateway, a client or a driver.
 * The test speaks for it, and reads what it is sent.
 */
public final class Probe {
  private final ComponentTestKit kit;
  private final Address address;
  private final ProbeComponent component;
  private @Nullable Address lastSender;

  Probe(ComponentTestKit kit, Address address, ProbeComponent component) {
    this.kit = kit;
    this.address = address;
    this.component = component;
  }

  public Address address() {
    return address;
  }

  /** Sends a message now. It arrives after the link's delay, once the test lets time pass. */
  public void send(Address to, Message message) {
    component.receivers.add(to);
    kit.tell(address, message);
  }

  /** Sends a message to whoever sent the one that was last expected. */
  public void reply(Message message) {
    send(Objects.requireNonNull(lastSender, "no message has been expected yet"), message);
  }

  /** Takes the oldest unread message of a kind, waiting a simulated day at most. */
  public <T extends Message> T expect(Class<T> kind) {
    return expect(kind, ComponentTestKit.PATIENCE);
  }

  /**
   * Takes the oldest unread message of a kind. Time passes until there is one, and no further.
   * Messages of other kinds stay unread.
   */
  public <T extends Message> T expect(Class<T> kind, Duration within) {
    if (!kit.advanceUntil(() -> indexOf(kind) >= 0, within)) {
      throw kit.failure(address + " got no " + kind.getSimpleName() + " within " + within);
    }
    Received received = component.unread.remove(indexOf(kind));
    lastSender = received.from();
    return kind.cast(received.message());
  }

  /** Lets the time pass, and fails if a message of this kind is unread or arrives meanwhile. */
  public void expectNo(Class<? extends Message> kind, Duration during) {
    if (kit.advanceUntil(() -> indexOf(kind) >= 0, during)) {
      Message message = component.unread.get(indexOf(kind)).message();
      throw kit.failure(address + " got an unexpected " + kind.getSimpleName() + ": " + message);
    }
  }

  /** Takes every unread message of a kind, oldest first. No time passes. */
  public <T extends Message> List<T> drain(Class<T> kind) {
    List<T> messages =
        ComponentTestKit.ofKind(component.unread.stream().map(Received::message), kind);
    component.unread.removeIf(received -> kind.isInstance(received.message()));
    return messages;
  }

  private int indexOf(Class<? extends Message> kind) {
    for (int i = 0; i < component.unread.size(); i++) {
      if (kind.isInstance(component.unread.get(i).message())) {
        return i;
      }
    }
    return -1;
  }
}
