package org.intergrid.drivers.lease;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import org.intergrid.protocol.wire.DveNetwork;
import org.intergrid.protocol.wire.Machine;
import org.intergrid.protocol.wire.SlotType;

/**
 * Gets machines, and has each run its {@link Pilot}. Calls for one lease come one at a time; calls
 * for different leases overlap. Any call may be the repeat of one that a crash cut short.
 */
public interface MachineProvider {
  /**
   * The most slots of a type that can be given, counting those that leases hold or have asked for.
   */
  int slots(int inUse, SlotType type) throws IOException;

  /** Whether others use the machines too, so that the slots come and go. */
  default boolean isShared() {
    return false;
  }

  /** What is available, for the operator. */
  String survey(SlotType type) throws IOException;

  /**
   * Machines that can be confined must not call these TCP ports of the host. It is called first.
   */
  default void denyHostPorts(IntPredicate hostPorts) {}

  /** How many machines a lease of so many slots has. */
  default int machines(int slots) {
    return 1;
  }

  /** Sets the machines going, unless that was done before. */
  void start(LeaseFolder lease) throws IOException;

  /** Why the machines are gone or will never come, if so. */
  Optional<String> loss(LeaseFolder lease) throws IOException;

  /** Whether the machines never came because their owner will not run such a lease at all. */
  default boolean isUnfit(LeaseFolder lease) throws IOException {
    return false;
  }

  /** Why machines that are not lost have not come up yet, if their owner says. */
  default Optional<String> delay(LeaseFolder lease) throws IOException {
    return Optional.empty();
  }

  /**
   * Whether the machines' owner brought about the end of a lease, or of its awaited service.
   *
   * @param failed false if the service exited with 0
   */
  default Optional<Interruption> interruption(LeaseFolder lease, boolean failed)
      throws IOException {
    return Optional.empty();
  }

  /** When the owner of machines that are up will end them, if it cannot be asked for longer. */
  default OptionalLong latestEndMs(LeaseFolder lease) throws IOException {
    return OptionalLong.empty();
  }

  /** Whether something may still run, though {@link #stop} has returned. */
  default boolean isStopping(LeaseFolder lease) throws IOException {
    return false;
  }

  /** How long after a loss the files that a machine wrote may still turn up. */
  default long graceMs() {
    return 2000;
  }

  /** Adds to a machine that is up how others reach it. By default that is by its host name. */
  default void describe(LeaseFolder lease, int number, Machine.Builder machine) throws IOException {
    machine.setAddress(machine.getHostName());
  }

  /**
   * Joins the machines to the DVE's other parts, and to no part that has left. It is called after
   * {@link #start}, on adoption, and with each change.
   */
  default void connect(LeaseFolder lease, int slots, DveNetwork network) throws IOException {}

  /** The parts that {@link #connect} has found no way to yet, by their first machines' numbers. */
  default List<Integer> unlinked(LeaseFolder lease) {
    return List.of();
  }

  /** The HOST:PORT at which a machine's port can be reached. */
  String expose(LeaseFolder lease, int machine, int port) throws IOException;

  /** The program and arguments to put before each service's command. */
  default List<String> wrapper() {
    return List.of();
  }

  /**
   * The lease keeps only so many slots, and at least one. Whatever can be freed is given up, the
   * machines with the highest numbers first. If this throws, it is logged and called again later,
   * and the lease goes on.
   */
  default void shrink(LeaseFolder lease, int slots) throws IOException {}

  /**
   * The lease's work has been prolonged or renewed until this time. It is called only after {@link
   * #start}, though perhaps before a machine is up. If this throws, it is logged and called again
   * later, and the lease goes on.
   */
  default void extend(LeaseFolder lease, long endMs) throws IOException {}

  /** Ends whatever runs for the lease. If this throws, it is called again later. */
  void stop(LeaseFolder lease) throws IOException;

  /** The driver is closing. The machines run on. */
  default void close() {}
}
