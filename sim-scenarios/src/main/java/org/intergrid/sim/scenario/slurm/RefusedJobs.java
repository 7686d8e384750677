package org.intergrid.sim.scenario.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.rma.slurm.TrialSubmissions;
import org.intergrid.sim.scenario.workloads.WorkloadEntry;
import org.intergrid.sim.workload.Traces;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.jspecify.annotations.Nullable;

/** Finds the jobs of a Slurm site's log that its settings would never let start. */
public final class RefusedJobs {
  private record Refusals(long count, String firstJob) {}

  private RefusedJobs() {}

  /** A sentence for each reason. Such jobs did run, so the settings are not those of their day. */
  public static List<String> of(SiteConfig site, @Nullable WorkloadEntry entry, Traces traces) {
    if (!site.hasSlurm()
        || entry == null
        || !(entry.source() instanceof WorkloadEntry.Replay log)) {
      return List.of();
    }
    TrialSubmissions trial = new TrialSubmissions(site);
    Map<String, Refusals> byReason = new TreeMap<>();
    long jobs = 0;
    for (WorkloadJob job : traces.workload(log.file(), log.options(), site.getSlots())) {
      jobs++;
      trial
          .refusal(
              LocalJob.newBuilder()
                  .setSlots(job.slots())
                  .setEstimateMs(job.estimateMs())
                  .setUser(job.user())
                  .setResources(job.resources())
                  .setBatch(job.batch())
                  .build())
          .ifPresent(
              reason ->
                  byReason.merge(
                      reason,
                      new Refusals(1, job.number()),
                      (earlier, next) -> new Refusals(earlier.count + 1, earlier.firstJob)));
    }
    List<String> sentences = new ArrayList<>();
    for (Map.Entry<String, Refusals> refused : byReason.entrySet()) {
      sentences.add(
          String.format(
              Locale.ROOT,
              "%,d of the %,d logged jobs will be rejected, such as %s: %s",
              refused.getValue().count,
              jobs,
              refused.getValue().firstJob,
              refused.getKey()));
    }
    return sentences;
  }
}
