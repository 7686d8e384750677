package org.intergrid.rma.slurm;

import static org.intergrid.protocol.time.Times.SECOND;

import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.intergrid.protocol.nodes.ComputeNode;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.NodeKind;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SlurmConfig;
import org.intergrid.rma.SiteFixture;

/**
 * A site under the Slurm scheduler. Settings and jobs are written in protobuf's text format. The
 * timers are Slurm's defaults, but submissions are not delayed and reservations are not rounded.
 */
final class SlurmFixture {
  private static final String DEFAULTS =
      """
      main {interval_ms: 60000 depth: 100}
      backfill {interval_ms: 30000 resolution_ms: 1000 window_ms: 86400000 max_jobs: 500}
      accounts {name: "root" shares: 1}
      """;

  final SiteFixture site;
  private final NodeTable table;

  SlurmFixture(String settings, NodeKind... kinds) {
    this(config(settings, kinds));
  }

  SlurmFixture(SiteConfig.Builder config) {
    site = new SiteFixture(config);
    table = NodeTable.of(config.getNodesList());
  }

  static SiteConfig.Builder config(String settings, NodeKind... kinds) {
    SlurmConfig.Builder slurm = parse(DEFAULTS + settings, SlurmConfig.newBuilder());
    if (slurm.getPartitionsCount() == 0) {
      slurm.addPartitionsBuilder();
    }
    int cores = NodeTable.of(List.of(kinds)).all().stream().mapToInt(ComputeNode::cores).sum();
    return SiteFixture.localSite(cores)
        .addAllNodes(List.of(kinds))
        .setScheduler(SiteFixture.policy("slurm"))
        .setSlurm(slurm);
  }

  static <B extends Message.Builder> B parse(String text, B message) {
    try {
      TextFormat.merge(text, message);
      return message;
    } catch (TextFormat.ParseException e) {
      throw new AssertionError(e);
    }
  }

  static NodeKind nodes(String names, int cores) {
    return nodes(names, cores, "");
  }

  static NodeKind nodes(String names, int cores, String more) {
    return parse(more, NodeKind.newBuilder()).setNames(names).setCores(cores).build();
  }

  /** A job that runs for its whole estimate. */
  static LocalJob.Builder job(String id, int slots, long seconds, String more) {
    return parse(
        more,
        LocalJob.newBuilder()
            .setId(id)
            .setSlots(slots)
            .setRunMs(seconds * SECOND)
            .setEstimateMs(seconds * SECOND));
  }

  SlurmFixture submit(String id, int slots, long seconds) {
    return submit(id, slots, seconds, "");
  }

  SlurmFixture submit(String id, int slots, long seconds, String more) {
    site.tell(job(id, slots, seconds, more));
    return this;
  }

  SlurmFixture at(long seconds) {
    site.advanceTo(seconds * SECOND);
    return this;
  }

  /** In seconds. */
  long start(String id) {
    JobEnded end = site.awaitEnd(id);
    if (!end.hasStartMs()) {
      throw new AssertionError(id + " never started: " + end.getReason());
    }
    return end.getStartMs() / SECOND;
  }

  String refusal(String id) {
    JobEnded end = site.awaitEnd(id);
    return end.getOutcome() == Outcome.REJECTED ? end.getReason() : "";
  }

  /** The job's cores on each of its nodes, as in "n1:4 n2:1". */
  String place(String id) {
    return started(id).getSharesList().stream()
        .map(share -> table.get(share.getNode()).name() + ":" + share.getCores())
        .collect(Collectors.joining(" "));
  }

  LocalJobStarted started(String id) {
    start(id);
    return site.events(LocalJobStarted.class).stream()
        .filter(start -> start.getId().equals(id))
        .findFirst()
        .orElseThrow();
  }
}
