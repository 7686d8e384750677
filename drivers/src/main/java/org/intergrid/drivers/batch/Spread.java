package org.intergrid.drivers.batch;

import java.util.List;
import java.util.function.BooleanSupplier;
import org.intergrid.protocol.wire.StartMachines;

/** When a job's processors may be on several nodes. Its services run on the first alone. */
enum Spread {
  NEVER,
  /** Only a job that no node could hold. */
  IF_TOO_LARGE,
  ALWAYS,
  /** The operator's directives place jobs, and a system may refuse to be told twice. */
  AS_DIRECTED;

  static Spread of(
      String choice, BatchSystem system, List<String> directives, String parallelEnvironment) {
    if (directives.stream().anyMatch(system::placesJobs)) {
      return AS_DIRECTED;
    }
    return switch (choice) {
      case "true" -> ALWAYS;
      case "false" -> NEVER;
      // SGE's parallel environment picks the hosts, and any but smp may be meant for MPI.
      default ->
          system.key().equals("sge") && !parallelEnvironment.equals("smp") ? ALWAYS : IF_TOO_LARGE;
    };
  }

  boolean allows(StartMachines request, BooleanSupplier tooLarge) {
    return switch (this) {
      case NEVER -> false;
      case IF_TOO_LARGE ->
          !request.getOneNode() && request.getSlots() > 1 && tooLarge.getAsBoolean();
      case ALWAYS -> !request.getOneNode();
      case AS_DIRECTED -> true;
    };
  }
}
