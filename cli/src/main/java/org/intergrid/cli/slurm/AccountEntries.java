package org.intergrid.cli.slurm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.results.Figures;

/** What {@code sacctmgr show assoc} printed, as entries of a scenario. */
final class AccountEntries {
  private static final String ROOT = "root";
  private static final String[] PARENT = {"ParentName", "Par Name"};

  /** Every job in a log was allowed its QOS. */
  private static final String HARMLESS =
      "cluster|account|qos|qos_raw|id|parid|parentid|lft|rgt|lineage|comment|defacct";

  private final QosEntries qos;
  private final ListedLimits limits;
  private final Omissions omissions;
  private final Map<String, SlurmRecord> accounts = new LinkedHashMap<>();
  private final Map<String, List<SlurmRecord>> users = new HashMap<>();

  AccountEntries(QosEntries qos, ListedLimits limits, Omissions omissions) {
    this.qos = qos;
    this.limits = limits;
    this.omissions = omissions;
  }

  List<YamlMapping> entries(Path file, String cluster, Set<String> partitions) {
    Set<List<String>> seen = new HashSet<>();
    for (SlurmRecord row : rowsOf(file, cluster)) {
      String account = row.head().value();
      String partition = row.text("Partition");
      if (!seen.add(List.of(account, row.text("User"), partition))) {
        throw row.head().bad("an earlier line has the same account, user and partition");
      } else if (row.text("User").isEmpty()) {
        accounts.put(account, row);
      } else if (partition.isEmpty() || partitions.contains(partition)) {
        accounts.putIfAbsent(account, new SlurmRecord(row.head()));
        users.computeIfAbsent(account, first -> new ArrayList<>()).add(row);
      } else {
        omissions.note("Associations for the partition " + partition + " are left out, as it is.");
      }
    }
    checkParents();
    return accounts.values().stream().map(this::account).toList();
  }

  /** One database may serve several clusters. */
  private static List<SlurmRecord> rowsOf(Path file, String cluster) {
    List<SlurmRecord> rows =
        SacctmgrListing.read(file, "sacctmgr -P show assoc", "Account", "User");
    Set<String> clusters = new TreeSet<>();
    rows.forEach(row -> clusters.add(row.text("Cluster")));
    if (clusters.size() <= 1) {
      return rows;
    }
    List<SlurmRecord> own =
        rows.stream().filter(row -> row.text("Cluster").equalsIgnoreCase(cluster)).toList();
    if (own.isEmpty()) {
      throw new BadInput(
          file.toString(),
          0,
          Figures.printable(
              "lists the clusters %s, but slurm.conf's ClusterName is '%s'"
                  .formatted(String.join(", ", clusters), cluster)));
    }
    return own;
  }

  private String parent(SlurmRecord account) {
    return account.head().is(ROOT)
        ? ROOT
        : account.take(PARENT).map(SlurmSetting::value).orElse(ROOT);
  }

  private void checkParents() {
    Set<String> rooted = new HashSet<>(Set.of(ROOT));
    for (SlurmRecord account : accounts.values()) {
      Set<String> path = new HashSet<>();
      for (SlurmRecord at = account; at != null && !rooted.contains(at.head().value()); ) {
        String parent = parent(at);
        if (!path.add(at.head().value())) {
          throw at.head().bad("it is its own ancestor");
        } else if (!parent.equals(ROOT) && !accounts.containsKey(parent)) {
          throw at.head().bad("its parent is not listed; export every association of the cluster");
        }
        at = accounts.get(parent);
      }
      rooted.addAll(path);
    }
    if (accounts.size() > 2
        && accounts.values().stream().allMatch(row -> row.peek(PARENT).isEmpty())) {
      omissions.note(
          "The associations name no parents, so all accounts are under root. If they are nested, export ParentName too.");
    }
  }

  private YamlMapping account(SlurmRecord row) {
    YamlMapping entry = new YamlMapping().put("name", row.head().value());
    terms(row, entry.putUnless("parent", parent(row), ROOT));
    return entry.put(
        "users",
        users.getOrDefault(row.head().value(), List.of()).stream().map(this::user).toList());
  }

  private Object user(SlurmRecord row) {
    YamlMapping entry = new YamlMapping().put("name", row.text("User"));
    terms(row, entry.putUnless("partition", row.text("Partition"), ""));
    return entry.size() == 1 ? row.text("User") : entry;
  }

  private void terms(SlurmRecord row, YamlMapping entry) {
    row.take(PARENT);
    row.take("Share", "Shares", "FairShare")
        .ifPresent(
            share ->
                entry.putUnless(
                    "shares",
                    share.is("parent", "2147483647") ? "parent" : (Object) TresLists.count(share),
                    1L));
    row.take("Priority").ifPresent(priority -> entry.put("priority", priority.whole()));
    row.take("Def QOS", "DefaultQOS")
        .flatMap(qos::named)
        .ifPresent(name -> entry.put("default-qos", name));
    limits.count(row, "MaxJobs").ifPresent(jobs -> entry.put("max-jobs", jobs));
    entry.put("per-job", limits.perJob(row)).put("total", limits.total(row));
    omissions.addRest(row, HARMLESS);
  }
}
