package org.intergrid.cli;

import static org.intergrid.cli.text.YamlQuoting.scalar;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.intergrid.cli.slurm.ImportedCluster;
import org.intergrid.cli.slurm.SlurmExports;
import org.intergrid.cli.text.YamlQuoting;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Site;
import org.intergrid.sim.scenario.slurm.RefusedJobs;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.workload.TraceSummary;
import org.intergrid.sim.workload.TraceSummary.Part;
import org.intergrid.sim.workload.Traces;
import org.intergrid.sim.workload.log.DateOrder;
import org.intergrid.sim.workload.log.ReadOptions;
import org.jspecify.annotations.Nullable;

/**
 * Writes a scenario in which each log is a grid, and each of its partitions a site. A cluster whose
 * Slurm files are given is one site.
 */
final class ScenarioOfLogs {
  private static final int LONGEST_NAME = 60;

  private static final String OPENING =
      """
      # Each log is a grid, and each %s a site that replays its own jobs.
      #   intergrid check FILE    shows each site's load
      #   intergrid run FILE      gives simulated waits beside the logged ones
      name: %s
      grids:
      """;

  private static final String ALONE_AND_SHARING =
      """
      # 'alone' and 'sharing' differ only in the contracts, so this shows what lending would change:
      #   intergrid sweep FILE --seeds 1 --baseline alone
      # In both, a job that has waited may move to another site of its own centre.
      alternatives:
        as-logged: {}
        alone:
      %1$s  sharing:
      %1$s    peering: [{topology: mesh, price: 1}]  # so the ledger counts slot-hours
      """;

  private static final String ONE_CENTRE =
      """
      # There is one centre, so nothing is lent. To let its partitions take each other's jobs:
      #   intergrid sweep FILE --seeds 1 --baseline as-logged
      alternatives:
        as-logged: {}
        sharing:
      %s""";

  private static final String OVERFLOW =
      """
          grids.*.sites.*.provisioning: {policy: estimates, period: %1$s}
          grids.*.sites.*.overflow-after: %1$s
      """;

  private final ReadOptions reading;
  private final Traces traces = new Traces();
  private final StringBuilder yaml = new StringBuilder();

  private final List<String> warnings = new ArrayList<>();
  private final List<Path> files;
  private final LogSpans spans;
  private final boolean commonSpan;
  private final Map<Integer, ImportedCluster> clusters = new HashMap<>();

  ScenarioOfLogs(
      List<Path> files,
      Map<Integer, SlurmExports> exports,
      ReadOptions reading,
      boolean commonSpan) {
    this.files = files;
    this.reading = reading;
    exports.forEach(
        (log, own) ->
            clusters.put(
                log,
                new ImportedCluster(
                    own,
                    name ->
                        ClusterJobs.of(traces.summary(files.get(log), reading), name)
                            .partitionNames())));
    this.commonSpan = commonSpan;
    spans = new LogSpans(traces, reading, files);
  }

  /** What the user should know of the scenario that was written. */
  List<String> warnings() {
    return warnings;
  }

  String write() {
    Set<String> taken = new HashSet<>();
    List<String> grids =
        IntStream.range(0, files.size()).mapToObj(log -> unique(nameOf(log), taken)).toList();
    yaml.append(
        OPENING.formatted(
            clusters.isEmpty() ? "partition" : "Slurm cluster",
            scalar(files.size() == 1 ? grids.get(0) : "federation")));
    int sites = 0;
    for (int i = 0; i < files.size(); i++) {
      sites += grid(grids.get(i), files.get(i), clusters.get(i));
    }
    if (!commonSpan) {
      spans
          .warning()
          .ifPresent(
              text -> {
                warnings.add(text);
                yaml.append(YamlQuoting.comment("", "Warning: " + text));
              });
    }
    if (sites > 1) {
      yaml.append(
          (files.size() > 1 ? ALONE_AND_SHARING : ONE_CENTRE)
              .formatted(OVERFLOW.formatted(Figures.duration(spans.patienceMs()))));
    }
    if (!clusters.isEmpty()) {
      warnOfRefusedJobs();
    }
    return yaml.toString();
  }

  private void warnOfRefusedJobs() {
    for (Site site : ScenarioBuilder.fromText(yaml.toString()).build().sites()) {
      for (String text : RefusedJobs.of(site.config(), site.workload(), traces)) {
        warnings.add(site.name() + ": " + text);
        yaml.append(
            YamlQuoting.comment("", Figures.printable("Warning: at " + site.name() + ", " + text)));
      }
    }
  }

  private String nameOf(int log) {
    ImportedCluster cluster = clusters.get(log);
    return cluster == null || cluster.name().isEmpty() ? stem(files.get(log)) : cluster.name();
  }

  /** Returns how many sites the grid has. */
  private int grid(String name, Path file, @Nullable ImportedCluster cluster) {
    TraceSummary log = traces.summary(file, reading);
    if (log.usable() == 0) {
      throw new BadInput(
          file.toString(), 0, "has no usable job to size a site by; 'intergrid trace' shows why");
    }
    yaml.append("  - name: ").append(scalar(name)).append("  # ").append(log.format());
    yaml.append(", submitted over ").append(Figures.roughDuration(log.spanMs() / 1000.0));
    yaml.append("\n    sites:\n");
    if (cluster != null) {
      clusterSite(cluster, file, log);
      cluster.warnings().forEach(text -> warnings.add(name + ": " + text));
      return 1;
    }
    boolean alone = log.partitions().size() == 1;
    Set<String> taken = new HashSet<>();
    for (Part part : log.partitions()) {
      String site = !part.isUnknown() ? part.name() : alone ? "main" : "unknown";
      yaml.append("      - name: ").append(scalar(unique(site, taken))).append('\n');
      yaml.append("        slots: ").append(slots(part, log.headerSlots())).append('\n');
      yaml.append("        scheduler: easy\n        provisioning: none\n");
      yaml.append("        workload: {")
          .append(workload(file, alone ? List.of() : List.of(part.key())));
      yaml.append("}  # jobs: ").append(Figures.grouped(part.usage().jobs())).append('\n');
    }
    return log.partitions().size();
  }

  private void clusterSite(ImportedCluster cluster, Path file, TraceSummary log) {
    ClusterJobs own = ClusterJobs.of(log, cluster.name());
    yaml.append("      - name: main\n        provisioning: none\n");
    yaml.append("        workload: {").append(workload(file, own.filter()));
    yaml.append("}  # jobs: ").append(Figures.grouped(own.count())).append('\n');
    yaml.append(cluster.yaml("        "));
  }

  /** A site's size: the header's figure, unless some job in the log was wider than that. */
  private static String slots(Part part, long systemSlots) {
    int widest = part.usage().widest();
    if (part.headerSlots() >= widest) {
      return part.headerSlots() + "  # from the log's header";
    }
    long peak = part.usage().peakSlots();
    long slots = Math.max(widest, systemSlots > 0 ? Math.min(peak, systemSlots) : peak);
    return slots + "  # a guess, from peak use; put the real size here";
  }

  /** The path is absolute because the scenario may be saved anywhere. */
  private String workload(Path file, List<String> partitions) {
    List<String> entries = new ArrayList<>();
    entries.add("trace: " + scalar(file.toAbsolutePath().toString()));
    if (!partitions.isEmpty()) {
      entries.add("partitions: " + list(partitions));
    }
    if (commonSpan) {
      entries.addAll(spans.cut(file));
    }
    if (reading.lenient()) {
      entries.add("lenient: true");
    }
    if (!reading.delimiter().isEmpty()) {
      entries.add("delimiter: " + scalar(reading.delimiter()));
    }
    if (!reading.columns().isEmpty()) {
      entries.add("columns: " + list(reading.columns()));
    }
    if (!reading.mapping().isEmpty()) {
      entries.add(
          reading.mapping().entrySet().stream()
              .map(entry -> scalar(entry.getKey()) + ": " + scalar(entry.getValue()))
              .collect(Collectors.joining(", ", "mapping: {", "}")));
    }
    if (reading.dateOrder() != DateOrder.AUTO) {
      entries.add("date-order: " + ChoiceKind.word(reading.dateOrder()));
    }
    if (!reading.timeZone().equals(ZoneOffset.UTC)) {
      entries.add("time-zone: " + scalar(reading.timeZone().getId()));
    }
    return String.join(", ", entries);
  }

  private static String stem(Path file) {
    return String.valueOf(file.getFileName())
        .replaceFirst("(?i)(\\.(swf|gwf|sacct|txt|log|csv|json|out|gz|bz2|xz|zip))+$", "");
  }

  /** A name that a scenario allows, and that no earlier call has given. */
  private static String unique(String wanted, Set<String> taken) {
    String plain =
        wanted
            .replaceAll("[^\\p{L}\\p{M}\\p{N}_]+", "-")
            .replaceFirst("^(.{" + LONGEST_NAME + "}).+", "$1")
            .replaceAll("^-|-$", "");
    String base = plain.isEmpty() ? "unnamed" : plain;
    String name = base;
    for (int n = 2; !taken.add(name); n++) {
      name = base + "-" + n;
    }
    return name;
  }

  private static String list(List<String> items) {
    return items.stream().map(YamlQuoting::scalar).collect(Collectors.joining(", ", "[", "]"));
  }
}
