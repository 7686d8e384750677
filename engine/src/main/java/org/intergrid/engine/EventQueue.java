package org.intergrid.engine;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.intergrid.engine.link.Upkeep;
import org.intergrid.engine.network.Envelope;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;

/**
 * Components that take turns on a virtual clock, by time and then by address: all of a model's in
 * one process, or one node's share of them.
 */
public final class EventQueue {
  private final Model model;
  private final EventSink events;
  private final Consumer<Envelope> elsewhere;
  private final Map<Address, QueuedComponent> byAddress = new HashMap<>();
  private final QueuedComponent[] byRank;
  private final Agenda agenda;
  private long work;

  /** An empty queue. Envelopes for a component that is not in it go {@code elsewhere}. */
  public EventQueue(Model model, EventSink events, Consumer<Envelope> elsewhere) {
    this.model = model;
    this.events = events;
    this.elsewhere = elsewhere;
    byRank = new QueuedComponent[model.addresses().size()];
    agenda = new Agenda(byRank.length);
  }

  /**
   * Adds a component that has so far sent so many messages. If it takes the place of one that was
   * added before, that one's inbox is dropped, and only changes of {@link #work} mean anything from
   * then on.
   *
   * @param rank the place of its address among the model's
   */
  public void add(int rank, Address address, Component component, long sent) {
    QueuedComponent queued =
        new QueuedComponent(rank, host(address, component, sent), model.feed(address));
    byAddress.put(address, queued);
    byRank[rank] = queued;
    review(queued);
  }

  /** Puts a recovered component in the place of another. */
  public void replace(Address address, Component recovered) {
    QueuedComponent queued = queued(address);
    queued.replace(host(address, recovered, queued.hosted.sent()));
    review(queued);
  }

  private HostedComponent host(Address address, Component component, long sent) {
    return new HostedComponent(
        address, component, sent, model.seed(), model.network(), events, this::post);
  }

  public void post(Envelope envelope) {
    QueuedComponent queued = byAddress.get(envelope.to());
    if (queued == null) {
      elsewhere.accept(envelope);
      return;
    }
    queued.post(envelope);
    work += Upkeep.is(envelope.payload()) ? 0 : 1;
    if (envelope.atMs() < agenda.dueMs(queued.rank)) {
      agenda.move(queued.rank, envelope.atMs());
    }
  }

  /** The time of the next turn, or NEVER. */
  public long nextMs() {
    return agenda.firstMs();
  }

  /** The rank of the component whose turn is next. */
  public int nextRank() {
    return agenda.firstRank();
  }

  /** Lets the next component handle its next instant, and returns its rank. */
  public int takeTurn() {
    QueuedComponent queued = byRank[agenda.firstRank()];
    int taken = queued.takeTurn(agenda.firstMs());
    work -= taken;
    review(queued);
    return queued.rank;
  }

  private void review(QueuedComponent queued) {
    boolean unfinished = queued.hasWork();
    work += Boolean.compare(unfinished, queued.unfinished);
    queued.unfinished = unfinished;
    agenda.move(queued.rank, queued.nextMs());
  }

  /**
   * The components that are busy or still to be fed, plus the waiting messages that are more than
   * upkeep. A run ends after the first turn that leaves no work anywhere.
   */
  public long work() {
    return work;
  }

  public HostedComponent hosted(Address address) {
    return queued(address).hosted;
  }

  private QueuedComponent queued(Address address) {
    return Objects.requireNonNull(byAddress.get(address), address::toString);
  }
}
