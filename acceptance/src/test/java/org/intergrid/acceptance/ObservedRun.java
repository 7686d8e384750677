package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.intergrid.engine.Engine;
import org.intergrid.engine.Feed;
import org.intergrid.engine.Model;
import org.intergrid.engine.network.Network;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.scenario.Federation;

/** A federation that a test may give further messages, and the events that its run recorded. */
public abstract class ObservedRun {
  /** An event or a message, with its time and its component. */
  record Fact(long atMs, Address source, Message body) {}

  final Federation federation;
  final List<Fact> events = new ArrayList<>();
  private final Map<Address, List<Feed>> added = new HashMap<>();

  ObservedRun(Federation federation) {
    this.federation = federation;
  }

  /** Gives a component a message from outside, at a time in seconds. */
  void addMessage(Address to, double at, Message message) {
    assertExists(to);
    added.computeIfAbsent(to, unused -> new ArrayList<>()).add(new Feed(ms(at), message));
  }

  /** What a test does to a component that is not there would do nothing, and so prove nothing. */
  void assertExists(Address component) {
    assertThat(federation.addresses()).contains(component);
  }

  void assertEventsRebuildEveryComponent(Model model, Engine engine) {
    Map<Address, Component> replayed = new HashMap<>();
    model.addresses().forEach(address -> replayed.put(address, model.create(address)));
    events.forEach(fact -> replayed.get(fact.source()).apply(fact.body(), fact.atMs()));
    replayed.forEach(
        (address, component) ->
            assertThat(component.snapshot()).isEqualTo(engine.component(address).snapshot()));
  }

  public <T extends Message> List<T> events(Class<T> type) {
    return bodies(events, type);
  }

  static <T extends Message> List<T> bodies(List<Fact> facts, Class<T> type) {
    return facts.stream().map(Fact::body).filter(type::isInstance).map(type::cast).toList();
  }

  public JobEnded end(String id) {
    return events(JobEnded.class).stream()
        .filter(end -> end.getId().equals(id))
        .findFirst()
        .orElseThrow();
  }

  /** In seconds. */
  public double start(String id) {
    assertThat(end(id).hasStartMs()).as("%s started: %s", id, end(id).getReason()).isTrue();
    return end(id).getStartMs() / 1000.0;
  }

  static long ms(double seconds) {
    return Math.round(seconds * 1000);
  }

  /** The federation with the added messages. A subclass makes its components and is its network. */
  abstract class AlteredModel implements Model, Network {
    @Override
    public long seed() {
      return federation.seed();
    }

    @Override
    public List<Address> addresses() {
      return federation.addresses();
    }

    @Override
    public Network network() {
      return this;
    }

    @Override
    public Iterator<Feed> feed(Address address) {
      List<Feed> all = new ArrayList<>();
      federation.feed(address).forEachRemaining(all::add);
      all.addAll(added.getOrDefault(address, List.of()));
      all.sort(Comparator.comparingLong(Feed::atMs));
      return all.iterator();
    }

    @Override
    public long shortestDelayMs() {
      return federation.network().shortestDelayMs();
    }
  }
}
