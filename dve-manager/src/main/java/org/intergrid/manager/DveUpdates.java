package org.intergrid.manager;

import java.util.Set;
import java.util.TreeSet;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.DveState;
import org.intergrid.protocol.wire.DveUpdate;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.PartState;
import org.jspecify.annotations.Nullable;

/** What a client is told about its DVE. */
public final class DveUpdates {
  private DveUpdates() {}

  /** The state of a DVE in a DVE Manager's snapshot. */
  public static DveUpdate of(DveState state) {
    return of(new ManagedDve(state.toBuilder()), null);
  }

  static DveUpdate of(ManagedDve dve, @Nullable JobEnded end) {
    DveUpdate.Builder update =
        DveUpdate.newBuilder().setId(dve.id).setPhase(end == null ? dve.phase() : DvePhase.ENDED);
    Set<String> sites = new TreeSet<>();
    for (PartState.Builder part : dve.live()) {
      sites.add(part.getPermission().getSite());
      update
          .addAllMachines(part.getMachinesList())
          .setSlots(update.getSlots() + (part.hasReadyMs() ? part.getSlots() : 0));
      if (part.getReport().hasOutput()) {
        update.mergeOutput(part.getReport().getOutput());
      }
      // The first failure among the parts stands for them all.
      if (part.getReport().hasExitCode() && update.getExitCode() == 0) {
        update.setExitCode(part.getReport().getExitCode());
      }
    }
    if (dve.state.hasStartMs()) {
      update.setStartMs(dve.state.getStartMs());
    }
    return (end == null ? update : update.setEnd(end)).addAllSites(sites).build();
  }
}
