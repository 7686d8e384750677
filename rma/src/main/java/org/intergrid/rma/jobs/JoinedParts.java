package org.intergrid.rma.jobs;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.intergrid.protocol.nodes.GroupShares;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeShare;

/** The parts of a heterogeneous job as one job, as wide as all and as long as the longest. */
record JoinedParts(List<ActiveJob> parts) implements LocalScheduler.Job {
  static List<? extends LocalScheduler.Job> partsOf(LocalScheduler.Job job) {
    return job instanceof JoinedParts group ? group.parts() : List.of(job);
  }

  /** What some parts ask of nodes together. */
  static JobResources resourcesOf(List<ActiveJob> parts, Function<ActiveJob, JobResources> asked) {
    JobResources.Builder group = JobResources.newBuilder();
    parts.forEach(
        part -> group.addPartsBuilder().setSlots(part.slots()).setResources(asked.apply(part)));
    return group.build();
  }

  @Override
  public String id() {
    return parts.get(0).id();
  }

  @Override
  public String user() {
    return parts.get(0).user();
  }

  @Override
  public int slots() {
    return parts.stream().mapToInt(ActiveJob::slots).sum();
  }

  @Override
  public long estimateMs() {
    return parts.stream().mapToLong(ActiveJob::estimateMs).max().orElseThrow();
  }

  @Override
  public long submitMs() {
    return parts.get(0).submitMs;
  }

  @Override
  public long reservedMs() {
    return parts.get(0).reservedMs;
  }

  @Override
  public JobResources resources() {
    return resourcesOf(parts, ActiveJob::resources);
  }

  @Override
  public List<NodeShare> shares() {
    return IntStream.range(0, parts.size())
        .boxed()
        .flatMap(at -> GroupShares.marked(parts.get(at).shares, at).stream())
        .toList();
  }
}
