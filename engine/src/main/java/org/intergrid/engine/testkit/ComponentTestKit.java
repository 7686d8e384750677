package org.intergrid.engine.testkit;

import com.google.protobuf.Message;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.intergrid.engine.EventQueue;
import org.intergrid.engine.Feed;
import org.intergrid.engine.Model;
import org.intergrid.engine.link.ReliableLinks;
import org.intergrid.engine.network.Envelope;
import org.intergrid.engine.network.Network;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Delays;
import org.intergrid.protocol.wire.Timing;
import org.jspecify.annotations.Nullable;

/**
 * Runs a few components on the simulator's own event queue, with probes as their neighbours. Time
 * starts at zero and passes only when the test says so.
 *
 * <pre>{@code
 * ComponentTestKit kit = new ComponentTestKit(timing);
 * kit.add(gateway, () -> new Gateway(policies));
 * Probe site = kit.probe(Address.site("north/s1"));
 * kit.tell(gateway, config);
 * site.send(gateway, assertion);
 * AssertionAnswer answer = site.expect(AssertionAnswer.class);
 * }</pre>
 *
 * <p>Add every component and probe before the first message. After each turn of a component, the
 * kit checks that its events, and a snapshot, both rebuild its state. Failures are {@link
 * AssertionError}s, so any test framework will do.
 */
public final class ComponentTestKit {
  /** How long an expectation waits, in simulated time, unless the test gives a limit. */
  static final Duration PATIENCE = Duration.ofDays(1);

  private static final int TRANSMISSIONS_SHOWN = 30;

  private final Delays delays;
  private final ScriptedNetwork network;
  private final SortedMap<Address, Supplier<? extends Component>> members = new TreeMap<>();
  private final Map<Address, TestJournal> journals = new HashMap<>();
  private List<Address> ranked = List.of();
  private @Nullable EventQueue queue;
  private boolean reliable;
  private long told;
  private long nowMs;

  /** A kit whose messages take these delays. Configure the components with the same. */
  public ComponentTestKit(Timing timing) {
    delays = new Delays(timing);
    network = new ScriptedNetwork(delays);
  }

  /** Puts components and probes behind {@link ReliableLinks}, which resend what is lost. */
  public ComponentTestKit withReliableLinks() {
    requireNotStarted();
    reliable = true;
    return this;
  }

  /** Adds a component under test. Each call of the supplier must give a new, blank one. */
  public void add(Address address, Supplier<? extends Component> blank) {
    requireNotStarted();
    if (members.putIfAbsent(address, blank) != null) {
      throw new IllegalArgumentException(address + " is already taken");
    }
  }

  /** Adds a stand-in. Messages to an address that has neither it nor a component go unread. */
  public Probe probe(Address address) {
    ProbeComponent component = new ProbeComponent();
    add(address, () -> component);
    return new Probe(this, address, component);
  }

  /** Delivers a message at once from the workload, as configuration and scripts are delivered. */
  public void tell(Address to, Message message) {
    if (!members.containsKey(to)) {
      throw new IllegalArgumentException("nothing was added at " + to);
    }
    started().post(new Envelope(Address.WORKLOAD, to, nowMs, told++, message));
    advance(Duration.ZERO);
  }

  public long nowMs() {
    return nowMs;
  }

  /** Lets time pass. Whatever is due at its very end happens too. */
  public void advance(Duration by) {
    advanceUntil(() -> false, by);
  }

  /** Lets time pass until the condition holds, or the limit. Returns whether it came to hold. */
  public boolean advanceUntil(BooleanSupplier condition, Duration limit) {
    EventQueue events = started();
    long endMs = nowMs + limit.toMillis();
    while (!condition.getAsBoolean()) {
      if (events.nextMs() > endMs) {
        nowMs = endMs;
        return false;
      }
      nowMs = Math.max(nowMs, events.nextMs());
      Address acted = ranked.get(events.takeTurn());
      TestJournal journal = journals.get(acted);
      if (journal != null) {
        journal.checkRecovery(events.hosted(acted).component(), nowMs);
      }
    }
    return true;
  }

  /** Loses the next message of a kind. Only reliable links send it again. */
  public void drop(Class<? extends Message> kind, Address from, Address to) {
    network.add(new ScriptedNetwork.Fault(kind, from, to, null));
  }

  /** Makes the next message of a kind late. Only reliable links keep later ones behind it. */
  public void delay(Class<? extends Message> kind, Address from, Address to, Duration by) {
    network.add(new ScriptedNetwork.Fault(kind, from, to, by.toMillis()));
  }

  /** Loses whatever either sends to the other, until {@link #heal}. */
  public void cut(Address first, Address second) {
    network.cut(first, second);
  }

  public void heal(Address first, Address second) {
    network.heal(first, second);
  }

  /** Replaces a component with one that is rebuilt from its events, as after a crash. */
  public void restart(Address address) {
    started().replace(address, journal(address).replayed());
  }

  /** Every transmission so far, in order of sending. */
  public List<Transmission> transmissions() {
    return network.transmissions();
  }

  /** The messages of a kind that one has sent to another, lost and resent ones included. */
  public <T extends Message> List<T> sent(Class<T> kind, Address from, Address to) {
    return ofKind(
        transmissions().stream().filter(one -> one.is(kind, from, to)).map(Transmission::message),
        kind);
  }

  /** The events of a kind that a component has recorded, oldest first. */
  public <T extends Message> List<T> events(Address address, Class<T> kind) {
    return ofKind(journal(address).events().stream(), kind);
  }

  /** Lets time pass until a component records one more event of a kind, for a day at most. */
  public <T extends Message> T awaitEvent(Address address, Class<T> kind) {
    int before = events(address, kind).size();
    if (!advanceUntil(() -> events(address, kind).size() > before, PATIENCE)) {
      throw failure(address + " recorded no " + kind.getSimpleName() + " within " + PATIENCE);
    }
    return events(address, kind).get(before);
  }

  /** A component's snapshot, without the state of its links. */
  public <T extends Message> T state(Address address, Class<T> kind) {
    return kind.cast(ReliableLinks.unwrap(started().hosted(address).component().snapshot()));
  }

  /** Whether a component has work that a run would wait for. */
  public boolean busy(Address address) {
    return started().hosted(address).component().busy();
  }

  /** An error that ends with the latest transmissions, which mostly show what went wrong. */
  AssertionError failure(String what) {
    List<Transmission> all = transmissions();
    StringBuilder text = new StringBuilder(what).append("; the last messages were:");
    all.stream()
        .skip(Math.max(0, all.size() - TRANSMISSIONS_SHOWN))
        .forEach(one -> text.append("\n  ").append(one));
    return new AssertionError(text.toString());
  }

  static <T extends Message> List<T> ofKind(Stream<Message> messages, Class<T> kind) {
    return messages.filter(kind::isInstance).map(kind::cast).toList();
  }

  private TestJournal journal(Address address) {
    started();
    TestJournal journal = journals.get(address);
    if (journal == null) {
      throw new IllegalArgumentException("no component under test is at " + address);
    }
    return journal;
  }

  private void requireNotStarted() {
    if (queue != null) {
      throw new IllegalStateException("set the kit up before its first message");
    }
  }

  private EventQueue started() {
    if (queue == null) {
      ranked = List.copyOf(members.keySet());
      Model model = new Members();
      queue = new EventQueue(model, this::record, toNobody -> {});
      for (int rank = 0; rank < ranked.size(); rank++) {
        Address address = ranked.get(rank);
        queue.add(rank, address, model.create(address), 0);
        if (!(blank(address) instanceof ProbeComponent)) {
          journals.put(address, new TestJournal(address, () -> model.create(address)));
        }
      }
    }
    return queue;
  }

  private Component blank(Address address) {
    return Objects.requireNonNull(members.get(address)).get();
  }

  private void record(long atMs, Address source, Message event) {
    TestJournal journal = journals.get(source);
    if (journal != null) {
      journal.append(atMs, event);
    }
  }

  /** The kit's components and probes, as the event queue sees them. */
  private final class Members implements Model {
    @Override
    public long seed() {
      return 1;
    }

    @Override
    public List<Address> addresses() {
      return ranked;
    }

    @Override
    public Component create(Address address) {
      return reliable && address.role().isComponent()
          ? new ReliableLinks(blank(address), peer -> delays.betweenMs(address, peer))
          : blank(address);
    }

    @Override
    public Network network() {
      return network;
    }

    @Override
    public Iterator<Feed> feed(Address address) {
      return Collections.emptyIterator();
    }
  }
}
