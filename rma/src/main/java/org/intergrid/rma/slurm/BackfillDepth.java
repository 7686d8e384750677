package org.intergrid.rma.slurm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.wire.SlurmBackfill;

/** Picks the requests that one pass of backfill examines. */
final class BackfillDepth {
  private final SlurmBackfill settings;
  private final Map<Object, Integer> counts = new HashMap<>();

  private BackfillDepth(SlurmBackfill settings) {
    this.settings = settings;
  }

  /** In queue order. Those at a limit, and groups that are not ready, use up none of the depth. */
  static List<PartitionRequest> examined(SlurmBook book, List<PartitionRequest> queue, long nowMs) {
    SlurmBackfill settings = book.config.getBackfill();
    BackfillDepth depth = new BackfillDepth(settings);
    List<PartitionRequest> examined = new ArrayList<>();
    for (PartitionRequest request : queue) {
      if (request.waiting
          && !JobGroups.isPassedOver(book, request, nowMs)
          && depth.admits(request)) {
        examined.add(request);
        if (examined.size() == settings.getMaxJobs()) {
          break;
        }
      }
    }
    return examined;
  }

  /** The narrowest count comes first, so that a job which it turns away uses up no wider one. */
  private boolean admits(PartitionRequest request) {
    String user = request.job.user();
    int partition = request.partition.index();
    return (settings.getMaxJobsPerUserPartition() == 0
            || counted(List.of(user, partition), settings.getMaxJobsPerUserPartition()))
        && counted(request.user, settings.getMaxJobsPerAssociation())
        && counted(user, settings.getMaxJobsPerUser())
        && counted(partition, settings.getMaxJobsPerPartition());
  }

  private boolean counted(Object key, int most) {
    return most == 0 || counts.merge(key, 1, Integer::sum) <= most;
  }
}
