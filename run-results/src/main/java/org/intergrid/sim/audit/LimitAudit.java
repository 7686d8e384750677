package org.intergrid.sim.audit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.SlurmAssociation;
import org.intergrid.protocol.wire.SlurmConfig;
import org.intergrid.protocol.wire.SlurmLimits;
import org.intergrid.protocol.wire.SlurmPartition;
import org.intergrid.protocol.wire.SlurmQos;

/** Holds each job that starts, with those that run, against the limits of Slurm's settings. */
final class LimitAudit {
  /** A job that timed out is logged as up to a minute over its limit. */
  private static final long OVERRUN_MS = 60_000;

  /** One source of limits, and the name of the set of jobs that they are for. */
  private record LimitSource(String scope, SlurmLimits limits) {}

  private final SlurmConfig config;
  private final Map<String, SlurmAssociation> accounts = new HashMap<>();
  private final Map<String, List<SlurmAssociation>> users = new HashMap<>();
  private final Map<String, SlurmQos> qualities = new HashMap<>();

  /** The shares of the running jobs in each scope that has a limit, by job. */
  private final Map<String, Map<String, List<NodeShare>>> running = new HashMap<>();

  private final Map<String, List<String>> scopesOfJob = new HashMap<>();

  LimitAudit(SlurmConfig config) {
    this.config = config;
    config.getAccountsList().forEach(account -> accounts.put(account.getName(), account));
    config.getQosList().forEach(qos -> qualities.put(qos.getName(), qos));
    for (SlurmAssociation user : config.getUsersList()) {
      users.computeIfAbsent(user.getName(), unused -> new ArrayList<>()).add(user);
    }
  }

  void stop(String id) {
    for (String scope : Objects.requireNonNullElse(scopesOfJob.remove(id), List.<String>of())) {
      Objects.requireNonNull(running.get(scope)).remove(id);
    }
  }

  /** Counts a job as running, and describes each limit that is now broken. */
  List<String> start(
      LocalJob job, long estimateMs, SlurmPartition partition, List<NodeShare> shares) {
    List<SlurmAssociation> chain = chain(job, partition.getName());
    SlurmQos own = qualities.getOrDefault(qosName(job, chain), SlurmQos.getDefaultInstance());
    SlurmQos other = qualities.getOrDefault(partition.getQos(), SlurmQos.getDefaultInstance());
    List<SlurmQos.Flag> flags = own.getFlagsList();
    List<SlurmQos> both =
        flags.contains(SlurmQos.Flag.OVER_PARTITION_QOS)
            ? List.of(own, other)
            : List.of(other, own);
    SlurmAssociation user = chain.get(0);
    String userScope =
        "user %s of %s %s".formatted(user.getName(), user.getParent(), user.getPartition()).strip();
    Set<String> broken = new LinkedHashSet<>();
    Set<String> totals = new HashSet<>();
    Set<String> perUser = new HashSet<>();
    Set<String> perAccount = new HashSet<>();
    Set<String> perJob = new HashSet<>();
    for (SlurmQos qos : both) {
      String name = "QOS " + qos.getName();
      join(job, shares, new LimitSource(name, qos.getTotal()), totals, broken);
      join(
          job,
          shares,
          new LimitSource(name + " for user " + user.getName(), qos.getPerUser()),
          perUser,
          broken);
      join(
          job,
          shares,
          new LimitSource(name + " for account " + user.getParent(), qos.getPerAccount()),
          perAccount,
          broken);
      check(
          new LimitSource(name + " for one job", qos.getPerJob()),
          List.of(shares),
          estimateMs,
          perJob,
          broken);
    }
    perUser.addAll(perAccount);
    for (SlurmAssociation level : chain) {
      String name = level.equals(user) ? userScope : "account " + level.getName();
      join(job, shares, new LimitSource(name, level.getTotal()), new HashSet<>(totals), broken);
      check(
          new LimitSource(name + " for one job", level.getPerJob()),
          List.of(shares),
          estimateMs,
          perJob,
          broken);
      if (level.hasMaxJobs()) {
        SlurmLimits jobs = SlurmLimits.newBuilder().setJobs(level.getMaxJobs()).build();
        join(job, shares, new LimitSource(userScope, jobs), perUser, broken);
      }
    }
    SlurmLimits.Builder bounds = SlurmLimits.newBuilder();
    if (partition.hasMaxTimeMs() && !flags.contains(SlurmQos.Flag.PARTITION_TIME_LIMIT)) {
      bounds.setTimeMs(partition.getMaxTimeMs());
    }
    if (partition.hasMaxNodes() && !flags.contains(SlurmQos.Flag.PARTITION_MAX_NODES)) {
      bounds.setNodes(partition.getMaxNodes());
    }
    check(
        new LimitSource("partition " + partition.getName(), bounds.build()),
        List.of(shares),
        estimateMs,
        new HashSet<>(),
        broken);
    return List.copyOf(broken);
  }

  /** The job's association, and the accounts from there up to the root. */
  private List<SlurmAssociation> chain(LocalJob job, String partition) {
    List<SlurmAssociation> known = users.getOrDefault(job.getUser(), List.of());
    SlurmAssociation root = config.getAccounts(0);
    String named = job.getBatch().getAccount();
    String account =
        !named.isEmpty() ? named : known.isEmpty() ? root.getName() : known.get(0).getParent();
    SlurmAssociation user =
        known.stream()
            .filter(one -> one.getParent().equals(account))
            .filter(one -> one.getPartition().isEmpty() || one.getPartition().equals(partition))
            .max(Comparator.comparing(SlurmAssociation::getPartition))
            .orElseGet(
                () ->
                    SlurmAssociation.newBuilder()
                        .setName(job.getUser())
                        .setParent(account)
                        .build());
    List<SlurmAssociation> chain = new ArrayList<>(List.of(user));
    for (SlurmAssociation at = accounts.getOrDefault(account, root);
        at != null;
        at = accounts.get(at.getParent())) {
      chain.add(at);
    }
    return chain;
  }

  private static String qosName(LocalJob job, List<SlurmAssociation> chain) {
    return Stream.concat(
            Stream.of(job.getBatch().getQos()), chain.stream().map(SlurmAssociation::getDefaultQos))
        .filter(name -> !name.isEmpty())
        .findFirst()
        .orElse("normal");
  }

  private void join(
      LocalJob job,
      List<NodeShare> shares,
      LimitSource source,
      Set<String> settled,
      Set<String> broken) {
    if (source.limits.getSerializedSize() > 0) {
      Map<String, List<NodeShare>> jobs =
          running.computeIfAbsent(source.scope, unused -> new HashMap<>());
      jobs.put(job.getId(), shares);
      scopesOfJob.computeIfAbsent(job.getId(), unused -> new ArrayList<>()).add(source.scope);
      check(source, jobs.values(), 0, settled, broken);
    }
  }

  /** Checks those of a source's limits that no earlier source has settled, and settles them. */
  private static void check(
      LimitSource source,
      Collection<List<NodeShare>> jobs,
      long estimateMs,
      Set<String> settled,
      Set<String> broken) {
    if (source.limits.getSerializedSize() == 0) {
      return;
    }
    source
        .limits
        .getAllFields()
        .forEach(
            (field, most) -> {
              Stream<NodeShare> shares = jobs.stream().flatMap(List::stream);
              long used =
                  switch (field.getNumber()) {
                    case SlurmLimits.JOBS_FIELD_NUMBER -> jobs.size();
                    case SlurmLimits.CORES_FIELD_NUMBER ->
                        shares.mapToLong(NodeShare::getCores).sum();
                    case SlurmLimits.MEMORY_BYTES_FIELD_NUMBER ->
                        shares.mapToLong(NodeShare::getMemoryBytes).sum();
                    case SlurmLimits.GPUS_FIELD_NUMBER ->
                        shares.mapToLong(NodeShare::getGpus).sum();
                    case SlurmLimits.NODES_FIELD_NUMBER ->
                        shares.mapToInt(NodeShare::getNode).distinct().count();
                    default -> estimateMs - OVERRUN_MS + 1;
                  };
              if (settled.add(field.getName()) && used > (Long) most) {
                broken.add(
                    "the limit of %s on %s of %s".formatted(most, field.getName(), source.scope));
              }
            });
  }
}
