package org.intergrid.sim.results.files;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.GroupNames;
import org.intergrid.sim.results.Trade;
import org.intergrid.sim.results.rows.LeaseRow;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads the results of a finished run, made by this release or any earlier one. */
public final class ResultFolder {
  static final int FORMAT = 1;
  public static final String JOBS = "jobs.csv";
  public static final String LEASES = "leases.csv";
  public static final String SUMMARY = "summary.json";
  public static final String REPORT = "report.html";
  public static final String SCENARIO = "resolved-scenario.yaml";

  private final Path folder;
  private final JsonNode summary;

  private ResultFolder(Path folder, JsonNode summary) {
    this.folder = folder;
    this.summary = summary;
  }

  /** Throws {@link BadInput} if the folder holds no results that this release can read. */
  public static ResultFolder open(Path folder) {
    Path file = folder.resolve(SUMMARY);
    if (!Files.isRegularFile(file)) {
      throw new BadInput(
          folder.toString(),
          0,
          (Files.isDirectory(folder) ? "there is no " + SUMMARY + " here" : "no such folder")
              + "; give the --out folder of a finished run");
    }
    JsonNode summary;
    try {
      summary = JsonMapper.shared().readTree(file);
    } catch (JacksonException e) {
      long line = e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNr());
      throw new BadInput(file.toString(), line, "damaged: " + e.getOriginalMessage());
    }
    int format = summary.path("format").asInt(0);
    if (format < 1 || format > FORMAT) {
      throw new BadInput(
          file.toString(),
          0,
          format < 1
              ? "this is not the summary of an InterGrid run"
              : "these results have format " + format + "; they need a newer InterGrid");
    }
    return new ResultFolder(folder, summary);
  }

  public Path path() {
    return folder;
  }

  public String scenario() {
    return summary.path("scenario").asString("");
  }

  public long seed() {
    return summary.path("seed").asLong(0);
  }

  /** Empty if it ran none, or if its release did not record that. */
  public Optional<String> alternative() {
    return Optional.of(summary.path("alternative").asString("")).filter(name -> !name.isEmpty());
  }

  /** Each {@code --set}, as {@code KEY=VALUE}. */
  public List<String> settings() {
    return summary.path("settings").valueStream().map(setting -> setting.asString("")).toList();
  }

  /** Its metrics count the jobs submitted from this time. */
  public long measureFromMs() {
    return Math.round(summary.path("measure").path("from").asDouble(0) * Times.SECOND);
  }

  /** Its metrics count the jobs submitted before this time, which may be never. */
  public long measureToMs() {
    JsonNode to = summary.path("measure").path("to");
    return to.isNumber() ? Math.round(to.asDouble(0) * Times.SECOND) : Times.NEVER;
  }

  /** Its leases are cut to begin at this time, if it is a report of a span of a history. */
  public long leasesFromMs() {
    JsonNode span = summary.path("span");
    if (span.isMissingNode()) {
      return 0;
    }
    try {
      return Duration.between(
              Instant.parse(span.path("zero").asString("")),
              Instant.parse(span.path("from").asString("")))
          .toMillis();
    } catch (DateTimeException | ArithmeticException e) {
      throw new BadInput(
          folder.resolve(SUMMARY).toString(),
          0,
          "damaged: its span has no valid 'zero' and 'from'");
    }
  }

  /** Whether it came from the live actors, whose timing no simulation repeats. */
  public boolean isLive() {
    return summary.has("live");
  }

  /** How many violations its audit found. */
  public long violations() {
    return summary.path("audit").path("violations").asLong(0);
  }

  /** Its ledger. */
  public List<Trade> trades() {
    List<Trade> trades = new ArrayList<>();
    for (JsonNode trade : summary.path("ledger").path("trades")) {
      trades.add(
          new Trade(
              trade.path("borrower").asString(""),
              trade.path("lender").asString(""),
              trade.path("slot_seconds").asDouble(0),
              money(trade.path("paid")),
              money(trade.path("earned"))));
    }
    return trades;
  }

  private static long money(JsonNode amount) {
    return Math.round(amount.asDouble(0) * Money.UNIT);
  }

  /** The scenario as it ran. The file is empty if the run had none. */
  public Path resolvedScenario() {
    return folder.resolve(SCENARIO);
  }

  public StoredProvenance provenance() {
    JsonNode provenance = summary.path("provenance");
    return new StoredProvenance(
        summary.path("version").asString(""),
        provenance.path("base_folder").asString(""),
        provenance.path("base_folder_from_results").asString(""),
        inputs(provenance.path("inputs")),
        inputs(provenance.path("plugins")),
        inputs(provenance.path("programs")));
  }

  private static List<StoredProvenance.Input> inputs(JsonNode list) {
    List<StoredProvenance.Input> inputs = new ArrayList<>();
    for (JsonNode input : list) {
      inputs.add(
          new StoredProvenance.Input(
              input.path("path").asString(""), input.path("sha256").asString("")));
    }
    return inputs;
  }

  /** The most slots that each site has had, in the order of their names. */
  public Map<String, Long> slots() {
    Map<String, Long> slots = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> group : summary.path("groups").properties()) {
      String site = GroupNames.nameIn(group.getKey(), GroupNames.SITE);
      if (!site.isEmpty()) {
        slots.put(site, group.getValue().path("slots").asLong(0));
      }
    }
    return slots;
  }

  /** Each row of jobs.csv, as the event that it came from, less {@code ran_at_home}. */
  public void jobs(Consumer<JobEnded> reader) {
    openJobs().readAll(reader);
  }

  /** The same rows, to be read one at a time. */
  public StoredRows<JobEnded> openJobs() {
    return new StoredRows<>(folder.resolve(JOBS), RowParser::job, this::checkJobCount);
  }

  private void checkJobCount(long rows) {
    long submitted = summary.path("jobs").path("submitted").asLong(0);
    if (rows != submitted) {
      throw new BadInput(
          folder.resolve(JOBS).toString(),
          0,
          "damaged: it has " + rows + " rows, but " + SUMMARY + " counts " + submitted + " jobs");
    }
  }

  public void leases(Consumer<LeaseRow> reader) {
    new StoredRows<>(folder.resolve(LEASES), RowParser::lease, count -> {}).readAll(reader);
  }
}
