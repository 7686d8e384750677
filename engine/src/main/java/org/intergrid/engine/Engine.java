package org.intergrid.engine;

import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.time.Times;

/** Hosts every component of a model on one event queue. */
public final class Engine {
  private final Model model;
  private final EventQueue queue;
  private long nowMs = Long.MIN_VALUE;

  public Engine(Model model, EventSink events) {
    this.model = model;
    queue = new EventQueue(model, events, toNobody -> {});
    List<Address> addresses = model.addresses();
    for (int rank = 0; rank < addresses.size(); rank++) {
      Address address = addresses.get(rank);
      queue.add(rank, address, model.create(address), 0);
    }
  }

  /**
   * Runs to the end.
   *
   * @throws CouldNotFinish if components have work left that nothing will ever move
   */
  public void run() {
    boolean more = true;
    while (more) {
      more = step();
    }
  }

  /** Lets the next component take its turn at its next instant. Returns false at the end. */
  public boolean step() {
    if (queue.work() == 0) {
      return false;
    }
    if (queue.nextMs() == Times.NEVER) {
      throw new CouldNotFinish(
          "the run is stuck: nothing is due, and work is left at "
              + busy()
              + "; a policy may have left it waiting");
    }
    nowMs = queue.nextMs();
    queue.takeTurn();
    return true;
  }

  /** The time of the latest turn. */
  public long nowMs() {
    return nowMs;
  }

  /** The time of the next turn, or NEVER. */
  public long nextMs() {
    return queue.nextMs();
  }

  /** How many messages components have sent. */
  public long messages() {
    return model.addresses().stream().mapToLong(address -> queue.hosted(address).sent()).sum();
  }

  /** The components that have work left. */
  public List<Address> busy() {
    return model.addresses().stream().filter(address -> component(address).busy()).toList();
  }

  public Component component(Address address) {
    return queue.hosted(address).component();
  }

  /** Puts a recovered component in the place of another, as a restart would. */
  public void replace(Address address, Component recovered) {
    queue.replace(address, recovered);
  }
}
