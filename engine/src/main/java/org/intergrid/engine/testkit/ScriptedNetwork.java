package org.intergrid.engine.testkit;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.intergrid.engine.link.ReliableLinks;
import org.intergrid.engine.network.Envelope;
import org.intergrid.engine.network.Network;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Delays;
import org.jspecify.annotations.Nullable;

/** A punctual network that loses or delays exactly the messages that a test names. */
final class ScriptedNetwork implements Network {
  /** What is to befall the next message of a kind. It is lost unless it is given a lateness. */
  record Fault(Class<? extends Message> kind, Address from, Address to, @Nullable Long lateMs) {}

  private final Delays delays;
  private final List<Fault> faults = new ArrayList<>();
  private final Set<Set<Address>> cuts = new HashSet<>();
  private final List<Transmission> transmissions = new ArrayList<>();

  ScriptedNetwork(Delays delays) {
    this.delays = delays;
  }

  void add(Fault fault) {
    faults.add(fault);
  }

  void cut(Address first, Address second) {
    cuts.add(Set.of(first, second));
  }

  void heal(Address first, Address second) {
    cuts.remove(Set.of(first, second));
  }

  List<Transmission> transmissions() {
    return List.copyOf(transmissions);
  }

  @Override
  public long shortestDelayMs() {
    return delays.shortestMs();
  }

  @Override
  public void carry(
      Address from,
      Address to,
      long sentMs,
      long sequence,
      Message payload,
      Consumer<Envelope> out) {
    Message message = ReliableLinks.unframe(payload);
    Transmission sent = new Transmission(sentMs, from, to, message, false);
    Long lateMs = isCut(from, to) ? null : latenessMs(sent);
    if (lateMs == null) {
      transmissions.add(new Transmission(sentMs, from, to, message, true));
      return;
    }
    transmissions.add(sent);
    long atMs = sentMs + delays.betweenMs(from, to) + lateMs;
    out.accept(new Envelope(from, to, atMs, 2 * sequence, payload));
  }

  private boolean isCut(Address from, Address to) {
    return !from.equals(to) && cuts.contains(Set.of(from, to));
  }

  /** Uses up the first fault that matches. Null means that the message is lost. */
  private @Nullable Long latenessMs(Transmission sent) {
    for (Fault fault : faults) {
      if (sent.is(fault.kind(), fault.from(), fault.to())) {
        faults.remove(fault);
        return fault.lateMs();
      }
    }
    return 0L;
  }
}
