package org.intergrid.rma.slurm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.nodes.NodeTable;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.rules.PartitionRules;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.SlurmConfig;
import org.intergrid.protocol.wire.SlurmPassesPlanned;
import org.intergrid.protocol.wire.SlurmQos;
import org.intergrid.protocol.wire.SlurmState;
import org.intergrid.protocol.wire.SlurmWeights;
import org.jspecify.annotations.Nullable;

/** What the Slurm scheduler of one site knows. Only events change it, through the book of jobs. */
public final class SlurmBook {
  private static final String DEFAULT_QOS = "normal";
  private static final SlurmWeights CORES_ONLY = SlurmWeights.newBuilder().setCores(1).build();

  static final SlurmPassesPlanned NO_PASSES =
      SlurmPassesPlanned.newBuilder()
          .setQuickMs(Times.NEVER)
          .setFullMs(Times.NEVER)
          .setBackfillMs(Times.NEVER)
          .setReviewMs(Times.NEVER)
          .build();

  private record RunningJob(
      PartitionRequest request, List<NodeShare> shares, Footprint footprint, long rate) {}

  private static final Comparator<RunningJob> BY_LIMIT =
      Comparator.<RunningJob>comparingLong(job -> job.footprint.endMs)
          .thenComparingLong(job -> job.request.number());

  final SlurmConfig config;
  final NodeTable table;
  final RankedQueue queue;
  final SubmissionCheck check;

  /** What the local jobs leave. */
  final FreeResources free;

  /** The running jobs, in the order of their limits. */
  final List<Footprint> endings = new ArrayList<>();

  /** The waiting jobs of each heterogeneous group, in submit order. */
  final Map<GroupArrival, List<PartitionRequest>> groups = new TreeMap<>();

  SlurmPassesPlanned passes;

  private final List<NodePartition> partitions = new ArrayList<>();
  private final Map<String, SlurmQos> qualities = new HashMap<>();
  private final AccountTree accounts;
  private final Map<List<Object>, RunningTally> tallies = new HashMap<>();
  private final Map<String, List<PartitionRequest>> waiting = new HashMap<>();
  private final Map<List<Object>, JobLimits> knownLimits = new HashMap<>();
  private final Map<String, String> refusals = new HashMap<>();
  private final Map<String, RunningJob> running = new HashMap<>();
  private final List<RunningJob> byLimit = new ArrayList<>();

  /** The time of the event in hand. Jobs that a snapshot brings back add no usage. */
  private long eventMs = Long.MIN_VALUE;

  /** A book with no jobs yet, and with the usage and timers of a snapshot or an earlier book. */
  public SlurmBook(SlurmConfig config, NodeTable table, SlurmState earlier) {
    this.config = config;
    this.table = table;
    config
        .getPartitionsList()
        .forEach(one -> partitions.add(NodePartition.of(partitions.size(), one, table)));
    config.getQosList().forEach(qos -> qualities.put(qos.getName(), qos));
    accounts = new AccountTree(config);
    queue = new RankedQueue(config, table, accounts);
    check = new SubmissionCheck(table);
    free = new FreeResources(table);
    accounts.restore(earlier);
    passes = earlier.hasPasses() ? earlier.getPasses() : NO_PASSES;
  }

  public SlurmConfig config() {
    return config;
  }

  public void beginEvent(long atMs) {
    eventMs = atMs;
  }

  public void apply(SlurmPassesPlanned planned) {
    passes = planned;
  }

  public long nextWakeMs() {
    return Math.min(
        Math.min(passes.getQuickMs(), passes.getFullMs()),
        Math.min(passes.getBackfillMs(), passes.getReviewMs()));
  }

  boolean hasWaiting() {
    return !waiting.isEmpty();
  }

  /** Why a waiting job can never start, or null if it can. */
  public @Nullable String refusal(String id) {
    return refusals.get(id);
  }

  /** The nodes that a waiting job may have, in any of its partitions. */
  public BitSet nodesOf(String id) {
    NodeSet nodes = new NodeSet(table.size());
    waiting.getOrDefault(id, List.of()).forEach(request -> nodes.addAll(request.nodes));
    return nodes.toBitSet();
  }

  /** What a waiting job asks for, with the defaults of its first partition. */
  public JobResources resourcesOf(LocalScheduler.Job job) {
    List<PartitionRequest> requests = waiting.get(job.id());
    return requests == null ? job.resources() : requests.get(0).wanted;
  }

  /** What a job asks for, with the default memory of the first partition that it names. */
  public JobResources withDefaultMemory(LocalScheduler.Job job) {
    List<NodePartition> named = partitionsOf(job.batch().getPartitionsList());
    return named.isEmpty()
        ? job.resources()
        : PartitionRules.withMemory(named.get(0).settings(), job.resources());
  }

  /** A job has joined the queue. Its number is its place in submit order. */
  public void enqueue(LocalScheduler.Job job, long number) {
    List<PartitionRequest> requests = new ArrayList<>();
    String refusal =
        "the site has no partition " + String.join(" or ", job.batch().getPartitionsList());
    for (NodePartition partition : partitionsOf(job.batch().getPartitionsList())) {
      PartitionRequest request = request(job, number, partition);
      String reason = check.refusal(List.of(request));
      if (reason != null) {
        refusal = reason;
      } else if (requests.isEmpty() || !request.isInGroup()) {
        requests.add(request);
        queue.add(request);
      }
    }
    if (requests.isEmpty()) {
      refusals.put(job.id(), refusal);
      return;
    }
    waiting.put(job.id(), requests);
    if (requests.get(0).isInGroup()) {
      List<PartitionRequest> group =
          groups.computeIfAbsent(requests.get(0).group(), unused -> new ArrayList<>());
      group.add(requests.get(0));
      group.sort(Comparator.comparingLong(PartitionRequest::number));
    }
  }

  /** A job has left the queue or its nodes, if it had either. */
  public void remove(LocalScheduler.Job job) {
    RunningJob stopped = running.remove(job.id());
    if (stopped == null) {
      dequeue(job);
    } else {
      stop(stopped);
    }
  }

  private void dequeue(LocalScheduler.Job job) {
    refusals.remove(job.id());
    List<PartitionRequest> requests = waiting.remove(job.id());
    if (requests != null) {
      requests.forEach(queue::remove);
      if (requests.get(0).isInGroup()) {
        groups.computeIfPresent(
            requests.get(0).group(),
            (unused, group) -> group.removeAll(requests) && group.isEmpty() ? null : group);
      }
    }
  }

  /** A job runs on its shares, in the partition of this name. */
  public void start(LocalScheduler.Job job, long number, String partitionName, long startMs) {
    // The settings may have changed since it started.
    List<NodePartition> named = partitionsOf(List.of(partitionName));
    NodePartition partition =
        named.isEmpty() ? partitions.get(config.getDefaultPartition()) : named.get(0);
    PartitionRequest request = request(job, number, partition);
    SlurmWeights billing =
        partition.settings().hasBilling() ? partition.settings().getBilling() : CORES_ONLY;
    double billed = Amounts.of(job.shares()).billed(billing, config.getPriority().getBillLargest());
    RunningJob started =
        new RunningJob(
            request,
            job.shares(),
            new Footprint(job.shares(), startMs, request.endMs(startMs)),
            DecayedUsage.rateOf(billed * request.qos.getUsageFactor()));
    running.put(job.id(), started);
    int at = -1 - Collections.binarySearch(byLimit, started, BY_LIMIT);
    byLimit.add(at, started);
    endings.add(at, started.footprint);
    free.take(started.footprint);
    count(started, 1);
  }

  private void stop(RunningJob stopped) {
    int at = Collections.binarySearch(byLimit, stopped, BY_LIMIT);
    byLimit.remove(at);
    endings.remove(at);
    free.giveBack(stopped.footprint);
    count(stopped, -1);
  }

  private void count(RunningJob job, int sign) {
    job.request.limits.count(job.shares, sign);
    job.request.user.usage.changeRate(sign * job.rate, eventMs);
  }

  /** The partitions that a job which names these is submitted to. */
  List<NodePartition> partitionsOf(List<String> names) {
    NodePartition usual = partitions.get(config.getDefaultPartition());
    return names.isEmpty() || usual.settings().getName().isEmpty()
        ? List.of(usual)
        : partitions.stream().filter(one -> names.contains(one.settings().getName())).toList();
  }

  private PartitionRequest request(LocalScheduler.Job job, long number, NodePartition partition) {
    Association user =
        accounts.find(job.user(), job.batch().getAccount(), partition.settings().getName());
    String name =
        job.batch().getQos().isEmpty() ? user.settings.getDefaultQos() : job.batch().getQos();
    SlurmQos own = qos(name.isEmpty() ? DEFAULT_QOS : name);
    JobLimits limits =
        knownLimits.computeIfAbsent(
            List.of(user, own.getName(), partition.index()),
            unused -> new JobLimits(qualities(own, partition), user, tallies));
    return new PartitionRequest(job, number, partition, user, own, limits, table);
  }

  /** A job's QOS and its partition's, the one that prevails first. */
  private List<SlurmQos> qualities(SlurmQos own, NodePartition partition) {
    List<SlurmQos> both = new ArrayList<>(List.of(own));
    String partitionQos = partition.settings().getQos();
    if (!partitionQos.isEmpty() && !partitionQos.equals(own.getName())) {
      both.add(
          own.getFlagsList().contains(SlurmQos.Flag.OVER_PARTITION_QOS) ? 1 : 0, qos(partitionQos));
    }
    return both;
  }

  private SlurmQos qos(String name) {
    SlurmQos listed = qualities.get(name);
    return listed != null ? listed : SlurmQos.newBuilder().setName(name).setUsageFactor(1).build();
  }

  public SlurmState snapshot() {
    SlurmState.Builder state = SlurmState.newBuilder().setPasses(passes);
    accounts.snapshot(state);
    return state.build();
  }
}
