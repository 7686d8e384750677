package org.intergrid.sim.scenario.workloads;

import com.google.protobuf.Message;
import java.nio.file.Files;
import java.nio.file.Path;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Draws;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.workload.Traces;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.intergrid.sim.workload.jobs.WorkloadTarget;

/**
 * One site's or grid's workload, ready to be fed to it.
 *
 * @param owner the site, or the grid's DVE Manager
 * @param slots what the load is relative to
 * @param widest no job of a model is wider
 */
public record Arrivals(
    Address owner, WorkloadEntry entry, Workload jobs, long slots, int widest, long untilMs) {

  /** Reads and checks the entry's log, or prepares its model. */
  public static Arrivals open(
      Address owner,
      WorkloadEntry entry,
      long slots,
      int widest,
      long scenarioSeed,
      long untilMs,
      Traces traces) {
    try {
      Workload jobs;
      if (entry.source() instanceof WorkloadEntry.Replay replay) {
        requireFile(traces.locate(replay.file()), entry.place());
        jobs = traces.workload(replay.file(), replay.options(), slots);
      } else {
        WorkloadEntry.Draw draw = (WorkloadEntry.Draw) entry.source();
        long seed = Draws.mix(scenarioSeed, owner.name());
        jobs = draw.model().generate(new WorkloadTarget(seed, slots, widest, draw.jobs(), untilMs));
      }
      return new Arrivals(owner, entry, jobs, slots, widest, untilMs);
    } catch (IllegalArgumentException e) {
      throw entry.place().bad("workload of " + owner.name() + ": " + e.getMessage());
    }
  }

  private static void requireFile(Path file, Place place) {
    if (!Files.exists(file)) {
      throw place.bad("trace: no such file: " + file + "; paths start at the scenario's folder");
    } else if (Files.isDirectory(file)) {
      throw place.bad("trace: " + file + " is a folder; name a log in it");
    }
  }

  /** Whether these are a site's own jobs, and not requests to a DVE Manager. */
  public boolean local() {
    return owner.role() == Address.Role.SITE;
  }

  /** The message that submits a job. */
  Message submission(WorkloadJob job) {
    String id = owner.name() + "#" + job.number();
    if (local()) {
      LocalJob.Builder local =
          LocalJob.newBuilder()
              .setId(id)
              .setSlots(job.slots())
              .setRunMs(job.runMs())
              .setEstimateMs(job.estimateMs())
              .setUser(job.user());
      if (job.resources().getSerializedSize() > 0) {
        local.setResources(job.resources());
      }
      if (job.batch().getSerializedSize() > 0) {
        local.setBatch(job.batch());
      }
      entry.dueWithinMs(job.estimateMs()).ifPresent(local::setDueWithinMs);
      return (job.loggedWaitMs() < 0 ? local : local.setLoggedWaitMs(job.loggedWaitMs())).build();
    }
    RequestSpec.Builder spec =
        entry.request().toBuilder()
            .setSlots(job.slots())
            .setMinSlots(entry.minSlots(job.slots()))
            .setDurationMs(Math.max(1, job.estimateMs()))
            .setRunMs(job.runMs());
    entry
        .dueWithinMs(spec.getDurationMs())
        .ifPresent(withinMs -> spec.setDeadlineMs(job.submitMs() + withinMs));
    // A log's resources are for its own centre's nodes, so as requests its jobs ask only for slots.
    if (entry.source() instanceof WorkloadEntry.Draw && job.resources().getSerializedSize() > 0) {
      spec.getNeedsBuilder().mergeResources(job.resources());
    }
    if (entry.request().getUser().isEmpty()) {
      spec.setUser(job.user());
    }
    SubmitDve.Builder submit = SubmitDve.newBuilder().setId(id).setSpec(spec);
    return (job.loggedWaitMs() < 0 ? submit : submit.setLoggedWaitMs(job.loggedWaitMs())).build();
  }
}
