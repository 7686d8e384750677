package org.intergrid.cli;

import java.util.List;
import java.util.Locale;
import org.intergrid.sim.workload.TraceSummary;
import org.intergrid.sim.workload.TraceSummary.Part;
import org.intergrid.sim.workload.log.Partition;

/**
 * One cluster's part of a log.
 *
 * @param prefix empty unless the log holds several clusters, and so names each partition after its
 *     own
 */
record ClusterJobs(String prefix, List<Part> parts) {
  static ClusterJobs of(TraceSummary log, String cluster) {
    String prefix = cluster.toLowerCase(Locale.ROOT) + "/";
    List<Part> own =
        log.partitions().stream().filter(part -> part.key().startsWith(prefix)).toList();
    return own.isEmpty() ? new ClusterJobs("", log.partitions()) : new ClusterJobs(prefix, own);
  }

  List<String> partitionNames() {
    return parts.stream()
        .map(part -> part.key().substring(prefix.length()))
        .filter(name -> !name.equals(Partition.UNKNOWN))
        .toList();
  }

  /** The workload's {@code partitions}, or none for the whole log. */
  List<String> filter() {
    return prefix.isEmpty() ? List.of() : List.of(prefix + "*");
  }

  long count() {
    return parts.stream().mapToLong(part -> part.usage().jobs()).sum();
  }
}
