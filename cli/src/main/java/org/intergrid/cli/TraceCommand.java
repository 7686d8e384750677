package org.intergrid.cli;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.intergrid.sim.report.TextTable;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.workload.TraceSummary;
import org.intergrid.sim.workload.TraceSummary.Part;
import org.intergrid.sim.workload.TraceSummary.Usage;
import org.intergrid.sim.workload.Traces;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code intergrid trace}. */
@Command(name = "trace", description = "Show what a log holds, and what would be skipped.")
final class TraceCommand implements Runnable {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(
      paramLabel = "FILE",
      description = "An SWF, GWF, sacct, Batsim or CSV log, plain or compressed.")
  private Path file = Path.of("");

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Mixin private LogReadingFlags options = new LogReadingFlags();

  @Override
  public void run() {
    TraceSummary log = new Traces().summary(file, options.reading());
    spec.commandLine().getOut().print(json ? json(log).toPrettyString() + "\n" : text(log));
    log.warnings()
        .forEach(
            text ->
                spec.commandLine()
                    .getErr()
                    .println(Figures.printable(file.toString()) + ": warning: " + text));
  }

  private String text(TraceSummary log) {
    StringBuilder text = new StringBuilder(Figures.printable(file.toString()));
    text.append(": ").append(log.format()).append(", ");
    text.append(Figures.grouped(log.records())).append(" records, ");
    text.append(Figures.grouped(log.usable())).append(" usable\n");
    log.skipped().forEach((why, n) -> text.append(Figures.grouped(n) + " skipped: " + why + "\n"));
    log.adjusted().forEach((why, n) -> text.append(Figures.grouped(n) + " kept: " + why + "\n"));
    if (log.usable() == 0) {
      return text.toString();
    }
    text.append("Submitted over ").append(Figures.roughDuration(log.spanMs() / 1000.0));
    text.append(log.firstSubmit() == null ? "" : ", from " + log.firstSubmit()).append(".\n");
    if (log.headerSlots() > 0) {
      Double load = load(log);
      text.append("The header gives ").append(Figures.grouped(log.headerSlots())).append(" slots");
      text.append(load == null ? "" : ", for a load of " + Figures.fixed(load, 2)).append(".\n");
    }
    if (log.queues().size() > 1) {
      text.append(
          log.queues().entrySet().stream()
              .map(
                  queue ->
                      Figures.printable(queue.getKey())
                          + " ("
                          + Figures.grouped(queue.getValue())
                          + ")")
              .collect(Collectors.joining(", ", "Jobs by queue: ", ".\n")));
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("partition", "jobs", "widest", "peak use", "slot-hours", "logged wait"));
    if (log.partitions().size() > 1) {
      rows.add(row("(all)", log.whole()));
    }
    log.partitions().forEach(part -> rows.add(row(label(part), part.usage())));
    return text + "\n" + TextTable.of(rows);
  }

  private static String label(Part part) {
    if (part.isUnknown()) {
      return "(none)";
    }
    return Figures.printable(
        part.key() + (part.name().equals(part.key()) ? "" : " " + part.name()));
  }

  private static List<String> row(String name, Usage usage) {
    Double waitMs = usage.meanLoggedWaitMs();
    return List.of(
        name,
        Figures.grouped(usage.jobs()),
        Figures.grouped(usage.widest()),
        Figures.grouped(usage.peakSlots()),
        Figures.grouped(Math.round(usage.slotMs() / 3_600_000)),
        waitMs == null ? "-" : Figures.roughDuration(waitMs / 1000));
  }

  private static @Nullable Double load(TraceSummary log) {
    return log.headerSlots() == 0 || log.spanMs() == 0
        ? null
        : log.whole().slotMs() / log.spanMs() / log.headerSlots();
  }

  private static ObjectNode json(TraceSummary log) {
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    root.put("format", log.format()).put("records", log.records()).put("usable", log.usable());
    log.skipped().forEach(root.putObject("skipped")::put);
    log.adjusted().forEach(root.putObject("adjusted")::put);
    root.put("first_submit", log.firstSubmit() == null ? null : log.firstSubmit().toString());
    root.put("span", decimal(log.spanMs() / 1000.0)).put("load", decimal(load(log)));
    put(root, log.headerSlots(), log.whole());
    log.queues().forEach(root.putObject("queues")::put);
    ArrayNode partitions = root.putArray("partitions");
    for (Part part : log.partitions()) {
      ObjectNode entry = partitions.addObject().put("partition", part.key());
      entry.put("name", part.name()).put("usable", part.usage().jobs());
      put(entry, part.headerSlots(), part.usage());
    }
    return root;
  }

  private static void put(ObjectNode entry, long headerSlots, Usage usage) {
    Double waitMs = usage.meanLoggedWaitMs();
    entry.put("header_slots", headerSlots == 0 ? null : Long.valueOf(headerSlots));
    entry.put("widest", usage.widest()).put("peak_slots", usage.peakSlots());
    entry.put("slot_seconds", decimal(usage.slotMs() / 1000));
    entry.put("mean_logged_wait", decimal(waitMs == null ? null : waitMs / 1000));
  }

  private static @Nullable BigDecimal decimal(@Nullable Double value) {
    return value == null ? null : new BigDecimal(Figures.plain(value, 3));
  }
}
