package org.intergrid.cluster.stepped;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.intergrid.cluster.node.ClusterOptions;
import org.intergrid.protocol.Address;
import org.jspecify.annotations.Nullable;

/**
 * A run to make on a cluster.
 *
 * @param cluster with no nodes, one is started, or as many as before on resuming
 * @param out gets {@code cluster.json}, {@code logs/} and {@code journal/}
 * @param journalUrl none for the embedded journal
 * @param journalTimeout how long PostgreSQL may stay away
 */
public record RunPlan(
    Subject subject,
    ClusterOptions cluster,
    Path out,
    @Nullable String journalUrl,
    Duration journalTimeout,
    boolean resume) {
  /**
   * What is run.
   *
   * @param arguments from which the source builds a model with these addresses
   * @param version of the product; another must {@linkplain ClusterRun#takeOver take over} an
   *     unfinished run
   * @param fingerprint whatever else must be the same on resuming, by name
   */
  public record Subject(
      ModelSource source,
      List<String> arguments,
      List<Address> addresses,
      String version,
      Map<String, String> fingerprint) {}
}
