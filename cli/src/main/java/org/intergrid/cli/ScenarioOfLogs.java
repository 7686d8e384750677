package org.intergrid.cli;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.workload.TraceSummary;
import org.intergrid.sim.workload.TraceSummary.Part;
import org.intergrid.sim.workload.Traces;
import org.intergrid.sim.workload.log.DateOrder;
import org.intergrid.sim.workload.log.ReadOptions;

/** Writes a scenario in which each log is a grid, and each of its partitions a site. */
final class ScenarioOfLogs {
  private static final int LONGEST_NAME = 60;

  private static final String OPENING =
      """
      # Each log is a grid, and each partition a site that replays its own jobs.
      #   intergrid check FILE    shows each site's load
      #   intergrid run FILE      gives simulated waits beside the logged ones
      name: %s
      grids:
      """;

  private static final String SHARING =
      """
      # To see what lending would change, compare the two with
      #   intergrid sweep FILE --seeds 1 --baseline as-logged
      alternatives:
        as-logged: {}
        sharing:
          grids.*.sites.*.provisioning: {policy: estimates, period: 30m}
          grids.*.sites.*.overflow-after: 30m
      """;

  private final ReadOptions reading;
  private final Traces traces = new Traces();
  private final StringBuilder yaml = new StringBuilder();

  ScenarioOfLogs(ReadOptions reading) {
    this.reading = reading;
  }

  String write(List<Path> files) {
    Set<String> taken = new HashSet<>();
    List<String> grids = files.stream().map(file -> unique(stem(file), taken)).toList();
    yaml.append(OPENING.formatted(scalar(files.size() == 1 ? grids.get(0) : "federation")));
    int sites = 0;
    for (int i = 0; i < files.size(); i++) {
      sites += grid(grids.get(i), files.get(i));
    }
    if (sites > 1) {
      yaml.append(SHARING).append(files.size() > 1 ? "    peering: [{topology: mesh}]\n" : "");
    }
    return yaml.toString();
  }

  /** Returns how many sites the grid has. */
  private int grid(String name, Path file) {
    TraceSummary log = traces.summary(file, reading);
    if (log.usable() == 0) {
      throw new BadInput(
          file.toString(), 0, "has no usable job to size a site by; 'intergrid trace' shows why");
    }
    yaml.append("  - name: ").append(scalar(name)).append("  # ").append(log.format());
    yaml.append(", submitted over ").append(Figures.roughDuration(log.spanMs() / 1000.0));
    yaml.append("\n    sites:\n");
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
    return items.stream().map(ScenarioOfLogs::scalar).collect(Collectors.joining(", ", "[", "]"));
  }

  /** Text as YAML, in quotes wherever YAML might take it for something else. */
  private static String scalar(String text) {
    if (text.matches("[A-Za-z/][\\w./-]*|[1-9]\\d{0,8}") && !text.matches("(?i)null|true|false")) {
      return text;
    }
    StringBuilder quoted = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      if (Character.isISOControl(c) || c >= '\uFEFF' || c == '\u2028' || c == '\u2029') {
        quoted.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      } else {
        quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
