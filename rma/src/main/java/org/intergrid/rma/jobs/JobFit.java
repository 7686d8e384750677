package org.intergrid.rma.jobs;

import java.util.List;
import java.util.Objects;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.NodeBook;
import org.intergrid.rma.site.SitePolicies;
import org.intergrid.rma.slurm.AssumedSplits;
import org.jspecify.annotations.Nullable;

/** Tells whether the site, were it idle, could run a local job. */
final class JobFit {
  private static final String TOO_WIDE = "needs more slots than the site has for local jobs";
  private static final String NO_NODES = "no set of the site's nodes has what it asks for";

  private final SitePolicies policies;
  private final CapacityBook capacity;
  private final JobBook jobs;

  JobFit(SitePolicies policies, CapacityBook capacity, JobBook jobs) {
    this.policies = policies;
    this.capacity = capacity;
    this.jobs = jobs;
  }

  /** A job as the site takes it. */
  LocalJob asTaken(LocalJob job) {
    NodeBook nodes = capacity.nodes();
    return nodes == null || !job.getResources().getEvenSplitAssumed()
        ? job
        : AssumedSplits.settle(job, nodes.table(), jobs.slurm, nodes.division().localNodes());
  }

  /** Why a job can never run here, or null if it can. */
  @Nullable String obstacle(ActiveJob job) {
    return obstacle(job.slots(), job.resources());
  }

  /** Likewise, for the parts of a heterogeneous job together. Divided slots run them one by one. */
  @Nullable String obstacle(List<ActiveJob> parts) {
    if (parts.size() == 1 || policies.partitioning() != null) {
      return parts.stream().map(this::obstacle).filter(Objects::nonNull).findFirst().orElse(null);
    }
    String together =
        obstacle(WaitingGroups.slots(parts), JoinedParts.resourcesOf(parts, ActiveJob::resources));
    return together == null ? null : "with the rest of its group, " + together;
  }

  private @Nullable String obstacle(long slots, JobResources wanted) {
    NodeBook nodes = capacity.nodes();
    if (slots > policies.localSlots()) {
      return TOO_WIDE;
    }
    return nodes == null
            || nodes.table().canEverRun((int) slots, wanted, nodes.division().localNodes())
        ? null
        : NO_NODES;
  }
}
