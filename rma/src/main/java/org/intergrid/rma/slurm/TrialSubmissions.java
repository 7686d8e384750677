package org.intergrid.rma.slurm;

import java.util.Optional;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SlurmState;

/** Tells which jobs a Slurm site would reject, without a run. */
public final class TrialSubmissions {
  private record TrialJob(LocalJob job) implements LocalScheduler.Job {
    @Override
    public String id() {
      return job.getId();
    }

    @Override
    public String user() {
      return job.getUser();
    }

    @Override
    public int slots() {
      return job.getSlots();
    }

    @Override
    public long estimateMs() {
      return job.getEstimateMs();
    }

    @Override
    public long submitMs() {
      return 0;
    }

    @Override
    public long reservedMs() {
      return Times.NEVER;
    }

    @Override
    public JobResources resources() {
      return job.getResources();
    }

    @Override
    public BatchFacts batch() {
      return job.getBatch();
    }
  }

  private final SlurmBook book;

  /** For a site of speed 1 that has the {@code slurm} scheduler. */
  public TrialSubmissions(SiteConfig site) {
    book =
        new SlurmBook(
            site.getSlurm(), NodeTable.of(site.getNodesList()), SlurmState.getDefaultInstance());
  }

  /** Why a job could not start even at an idle site, or nothing. */
  public Optional<String> refusal(LocalJob job) {
    TrialJob trial = new TrialJob(AssumedSplits.settle(job, book.table, book, null));
    book.enqueue(trial, 0);
    String refusal = book.refusal(trial.id());
    book.remove(trial);
    return Optional.ofNullable(refusal);
  }
}
