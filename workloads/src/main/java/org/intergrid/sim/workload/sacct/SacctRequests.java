package org.intergrid.sim.workload.sacct;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.sim.workload.log.Cells;
import org.intergrid.sim.workload.log.JobDetails;
import org.intergrid.sim.workload.log.LoggedTotals;
import org.intergrid.sim.workload.log.Partition;
import org.intergrid.sim.workload.log.UnreadableRecord;

/**
 * What a job asked of nodes, and how it was submitted. It goes by what the job got, because the
 * {@code Req} columns do not tell {@code -n 6} from {@code -N 1 -n 6}. A site without nodes needs
 * none of this, so a value that cannot be read is left out and counted.
 */
final class SacctRequests {
  private static final long MIB = 1L << 20;

  /** Old versions print their flag for "per CPU" as part of the number of megabytes. */
  private static final long PER_CPU_FLAG_BYTES = MIB << 31;

  private static final Pattern PARTITION_LIST = Pattern.compile("[\\w.-]++(,[\\w.-]++)++");
  private static final Pattern PARTITION_OPTION =
      Pattern.compile(" (?:-p ?|--partition[= ])([\\w.,-]{1,200})");
  private static final Pattern EXCLUSIVE = Pattern.compile(" --exclusive( |$)");
  private static final Pattern ALL_MEMORY = Pattern.compile("(?i) --mem[= ]0+[KMGT]?( |$)");
  private static final Pattern GPUS_IN_ALL =
      Pattern.compile(" (-G ?|--gpus[= ]|--gpus-per-task[= ])");
  private static final Pattern GRES =
      Pattern.compile("(?:^|,)(?:gres[:/])?gpu(?::[^:,]*[A-Za-z][^:,]*)?(?::(\\d{1,6}))?(?=,|$)");
  private static final Pattern TYPED_GPUS = Pattern.compile("(?:^|,)gres/gpu:[^=,]+=(\\d{1,9})");

  private final SacctColumn account;
  private final SacctColumn qos;
  private final SacctColumn nodes;
  private final SacctColumn askedNodes;
  private final SacctColumn given;
  private final SacctColumn asked;
  private final SacctColumn askedMemory;
  private final SacctColumn askedGres;
  private final SacctColumn constraints;
  private final SacctColumn command;
  private boolean incomplete;

  SacctRequests(SacctColumns columns) {
    account = SacctColumn.of(columns, "Account");
    qos = SacctColumn.of(columns, "QOS");
    nodes = SacctColumn.of(columns, "NNodes", "AllocNodes");
    askedNodes = SacctColumn.of(columns, "ReqNodes");
    given = SacctColumn.of(columns, "AllocTRES");
    asked = SacctColumn.of(columns, "ReqTRES");
    askedMemory = SacctColumn.of(columns, "ReqMem");
    askedGres = SacctColumn.of(columns, "ReqGRES");
    constraints = SacctColumn.of(columns, "Constraints");
    command = SacctColumn.of(columns, "SubmitLine");
  }

  /** The cores are negative if the log counts only nodes. */
  JobDetails read(
      List<String> values,
      String number,
      String cluster,
      String partition,
      long cores,
      long suspendedMs) {
    incomplete = false;
    String line = command.startIn(values);
    String options = line.contains(" --wrap") ? line.substring(0, line.indexOf(" --wrap")) : line;
    // The line of a heterogeneous job has the options of all its parts.
    String own = number.contains("+") ? "" : options;
    BatchFacts.Builder batch = BatchFacts.newBuilder().addAllPartitions(partitions(partition, own));
    batch.setGroup(number.substring(0, Math.max(0, number.indexOf('+'))));
    attempt(() -> batch.setAccount(account.in(values)));
    attempt(() -> batch.setQos(qos.in(values)));
    JobResources.Builder resources = JobResources.newBuilder();
    if (cores > 0) {
      attempt(() -> resources.setNodes((int) Math.min(cores, nodes(values))));
      attempt(() -> gpus(values, own, resources));
      attempt(() -> memory(values, own, cores, resources));
      attempt(() -> resources.addAllFeatures(Constraints.features(constraints.in(values))));
      resources.setExclusive(!own.isEmpty() && EXCLUSIVE.matcher(own).find());
    }
    return new JobDetails(
        cluster, Partition.UNKNOWN, suspendedMs, resources.build(), batch.build(), incomplete);
  }

  private void attempt(Runnable reading) {
    try {
      reading.run();
    } catch (UnreadableRecord e) {
      incomplete = true;
    }
  }

  static boolean isList(String partition) {
    return partition.contains(",") && PARTITION_LIST.matcher(partition).matches();
  }

  /** Once a job starts, only its command still shows where else it could have run. */
  private static List<String> partitions(String logged, String options) {
    if (isList(logged)) {
      return List.of(logged.split(","));
    }
    if (logged.equals(Partition.UNKNOWN)) {
      return List.of();
    }
    Matcher option = PARTITION_OPTION.matcher(options);
    List<String> named = option.find() ? List.of(option.group(1).split(",")) : List.of();
    return named.contains(logged)
        ? Stream.concat(Stream.of(logged), named.stream()).distinct().toList()
        : List.of(logged);
  }

  private long nodes(List<String> values) {
    long count = Cells.count(nodes.name(), nodes.in(values));
    return Math.max(
        0, count > 0 ? count : Cells.count(given.name(), amount(given.in(values), "node")));
  }

  private void memory(
      List<String> values, String options, long cores, JobResources.Builder resources) {
    String request = askedMemory.in(values);
    if (asksForAllMemory(values, options, request)) {
      resources.setAllMemory(true);
      return;
    }
    if (request.endsWith("c") || request.endsWith("n")) {
      long bytes = Cells.bytes(askedMemory.name(), request.substring(0, request.length() - 1), MIB);
      if (request.endsWith("c") || bytes >= PER_CPU_FLAG_BYTES) {
        resources.setMemoryPerCoreBytes(bytes % PER_CPU_FLAG_BYTES);
      } else {
        resources.setMemoryPerNodeBytes(bytes);
      }
      if (bytes > 0) {
        return;
      }
    }
    long total = Cells.bytes(given.name(), amount(given.in(values), "mem"), MIB);
    if (total == 0) {
      String text = amount(asked.in(values), "mem");
      total =
          Cells.bytes(
              asked.name(), text.isEmpty() ? request.replaceFirst("[cn?]$", "") : text, MIB);
    }
    if (total > 0) {
      divide(values, options, cores, total, resources);
    }
  }

  /** Slurm writes {@code --mem=0} as "0n", as it does any job where it does not count memory. */
  private boolean asksForAllMemory(List<String> values, String options, String request) {
    if (request.equals("0n") || request.equals("0Mn")) {
      return given.in(values).isEmpty() || !amount(given.in(values), "mem").isEmpty();
    }
    return options.contains(" --mem") && ALL_MEMORY.matcher(options).find();
  }

  private void divide(
      List<String> values, String options, long cores, long total, JobResources.Builder resources) {
    long count = resources.getNodes();
    boolean saysByCore = options.contains(" --mem-per-cpu");
    boolean saysByNode =
        !saysByCore
            && (options.contains(" --mem=")
                || options.contains(" --mem ")
                || grewWithNodes(values, total, count));
    boolean evenByCore = total % (cores * MIB) == 0;
    boolean evenByNode = count > 0 && total % (count * MIB) == 0;
    // On one node the two take the same, and differ only in which node fits best. On several, a
    // share by core allows any split of the cores.
    if (count > 1
        && !saysByCore
        && !saysByNode
        && ((!evenByCore && !evenByNode)
            || (options.contains(" --mem-per-gpu") && resources.getTotalGpus() > 0))) {
      resources.setTotalMemoryBytes(total);
    } else if (count > 0 && !saysByCore && (count == 1 || saysByNode || !evenByCore)) {
      resources.setMemoryPerNodeBytes(total / count / MIB * MIB);
    } else {
      resources.setMemoryPerCoreBytes(total / cores / MIB * MIB);
    }
    if (count != 1 && !saysByCore && !saysByNode && resources.getTotalMemoryBytes() == 0) {
      resources.setEvenSplitAssumed(true);
    }
  }

  private boolean grewWithNodes(List<String> values, long total, long count) {
    long before = Cells.count(askedNodes.name(), askedNodes.in(values));
    return before > 0
        && before < count
        && Cells.bytes(asked.name(), amount(asked.in(values), "mem"), MIB) / before
            == total / count;
  }

  private void gpus(List<String> values, String options, JobResources.Builder resources) {
    for (SacctColumn column : List.of(given, asked)) {
      String tres = column.in(values);
      if (tres.contains("gres/gpu")) {
        long total = Cells.count(column.name(), amount(tres, "gres/gpu"));
        if (total < 0) {
          total =
              TYPED_GPUS
                  .matcher(tres)
                  .results()
                  .mapToLong(typed -> Long.parseLong(typed.group(1)))
                  .sum();
        }
        LoggedTotals.setGpus(resources, total, GPUS_IN_ALL.matcher(options).find());
        return;
      }
    }
    Matcher gres = GRES.matcher(askedGres.in(values));
    if (gres.find()) {
      resources.setGpusPerNode(gres.group(1) == null ? 1 : Integer.parseInt(gres.group(1)));
    }
  }

  /** One entry of a list like "cpu=4,mem=8G", or the empty text. */
  static String amount(String tres, String name) {
    int at = ("," + tres).indexOf("," + name + "=");
    int end = tres.indexOf(',', at);
    return at < 0 ? "" : tres.substring(at + name.length() + 1, end < 0 ? tres.length() : end);
  }
}
