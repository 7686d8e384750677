package org.intergrid.sim.explain;

import static org.intergrid.sim.explain.JobStory.because;
import static org.intergrid.sim.explain.JobStory.slots;
import static org.intergrid.sim.explain.JobStory.time;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.files.CsvRows;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.results.files.StoredProvenance;
import org.intergrid.sim.results.metrics.WaitDistribution;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.scenario.Simulation;
import org.intergrid.sim.scenario.programs.PolicyProgram;
import org.intergrid.sim.scenario.programs.ProgramScope;
import org.intergrid.sim.scenario.yaml.Spelling;

/**
 * One job's stored rows, and the story behind them. A result folder does not hold the steps of each
 * job's life. Runs are deterministic, so the run is repeated as far as the job's end.
 */
public final class Explanation {
  private static final int IDS_FOR_HINT = 1000;

  private final ResultFolder results;
  private final JobEnded job;

  private Explanation(ResultFolder results, JobEnded job) {
    this.results = results;
    this.job = job;
  }

  /** Throws {@link BadInput} if the run had no such job. */
  public static Explanation of(ResultFolder results, String id) {
    String typed = Normalizer.normalize(id, Normalizer.Form.NFC);
    // An id copied from jobs.csv may have the apostrophe that keeps it text there.
    String copied = CsvRows.original(typed);
    List<JobEnded> found = new ArrayList<>();
    Set<String> others = new LinkedHashSet<>();
    results.jobs(
        job -> {
          if (job.getId().equals(typed)) {
            found.add(0, job);
          } else if (job.getId().equals(copied)) {
            found.add(job);
          } else if (others.size() < IDS_FOR_HINT) {
            others.add(job.getId());
          }
        });
    if (found.isEmpty()) {
      throw new BadInput(
          results.path().resolve("jobs.csv").toString(),
          0,
          Figures.printable(
              "no job or request has the id '" + id + "'; " + Spelling.hint(typed, others)));
    }
    return new Explanation(results, found.get(0));
  }

  /** The stored row. */
  JobEnded job() {
    return job;
  }

  /** What the result files say. */
  public String facts() {
    List<String> lines = new ArrayList<>();
    lines.add(job.getId() + " " + Outcomes.word(job.getOutcome()) + because(job.getReason()));
    lines.add(
        (job.getHomeSite().isEmpty()
                ? "  A request to grid " + job.getGrid()
                : "  A local job of site " + job.getHomeSite())
            + " for "
            + slots(job.getSlotsRequested())
            + ", submitted at "
            + time(job.getSubmitMs())
            + (job.getUser().isEmpty() ? "." : " by " + job.getUser() + "."));
    lines.add("  " + timeline());
    results.leases(
        lease -> {
          if (lease.id().equals(job.getId())) {
            lines.add("  " + held(lease));
          }
        });
    if (job.getRetries() > 0 || job.getWastedSlotMs() > 0) {
      String wasted = Figures.seconds(job.getWastedSlotMs());
      lines.add("  Retries: " + job.getRetries() + ". Wasted slot-seconds: " + wasted + ".");
    }
    if (job.hasDeadlineMs()) {
      long lateMs = job.getEndMs() - job.getDeadlineMs();
      lines.add(
          "  Its deadline was "
              + time(job.getDeadlineMs())
              + (lateMs > 0 ? ", " + time(lateMs) + " before its end." : "."));
    }
    if (job.getCost() > 0) {
      lines.add("  It cost " + Money.format(job.getCost()) + ".");
    }
    lines.replaceAll(Figures::printable);
    return String.join("\n", lines) + "\n";
  }

  private String timeline() {
    if (!job.hasStartMs()) {
      return "It never started, and ended after " + time(job.getEndMs() - job.getSubmitMs()) + ".";
    }
    long keptMs = job.getKeptRunMs();
    return "It waited "
        + time(WaitDistribution.waitMs(job))
        + (keptMs > 0
            ? ", ran " + time(keptMs) + " that checkpoints kept, resumed at "
            : ", started at ")
        + time(job.getStartMs())
        + " on "
        + slots(job.getSlots())
        + ", and ended at "
        + time(job.getEndMs())
        + ".";
  }

  private static String held(LeaseRow lease) {
    return "It held "
        + slots(lease.slots())
        + " at "
        + lease.site()
        + " from "
        + time(lease.startMs())
        + " to "
        + time(lease.endMs())
        + (lease.borrowed() ? ", via " + String.join(">", lease.via()) + "." : ".");
  }

  /** Each step of the job's life or, if the run cannot be made again, why not. */
  public String story(List<Path> plugins, List<PolicyProgram> programs) {
    String obstacle = "the job ends otherwise than jobs.csv says";
    try {
      if (!results.provenance().version().equals(StoredProvenance.currentVersion())) {
        return ProgramScope.around(() -> OtherVersionStory.of(results, job, plugins, programs));
      }
      Simulation simulation = Rerun.of(results, plugins, programs, List.of());
      Optional<String> story =
          ProgramScope.around(
              () ->
                  Optional.ofNullable(
                      JobReplay.run(simulation, job, (atMs, source, event) -> {}).story()));
      if (story.isPresent()) {
        return story.get();
      }
    } catch (BadInput e) {
      obstacle = String.valueOf(e.getMessage());
    }
    return Figures.printable(
            "The steps between come from repeating the run, which failed: " + obstacle)
        + ".\n";
  }
}
