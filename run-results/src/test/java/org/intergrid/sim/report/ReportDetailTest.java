package org.intergrid.sim.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.audit.Auditor;
import org.intergrid.sim.audit.Transcript;
import org.intergrid.sim.results.HostReport;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.files.StagedFiles;
import org.intergrid.sim.results.metrics.Projection;
import org.intergrid.testing.SharedBrowser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ReportDetailTest {
  private static final RunInfo INFO = RunInfo.of("large", 1);
  private static final int PART_BYTES = 500;

  @RegisterExtension final SharedBrowser page = new SharedBrowser();
  @TempDir Path folder;

  /** Writes the report alone, in parts so small that a few jobs make a large run. */
  private static Path write(Path out, int mostEmbedded, Transcript run, Consumer<RunCharts> more) {
    try (StagedFiles files = new StagedFiles(out)) {
      RunCharts charts = new RunCharts(INFO, new DetailParts(files, mostEmbedded), PART_BYTES);
      Projection projection = new Projection(INFO, List.of(charts), new Auditor());
      run.play(projection);
      more.accept(charts);
      RunReport.write(
          projection.finish(HostReport.oneProcess(0, Map.of(), 1), null),
          charts,
          files.create("report.html"));
      files.commit();
    }
    return out;
  }

  private static Path write(Path out, int jobs, int slots) {
    Transcript run = new Transcript().site("a/s", 4).site("b/s", 4);
    for (int i = 0; i < jobs; i++) {
      run.local((i % 2 == 0 ? "a" : "b") + "/s#" + i, slots, 10L * i, 10L * i + 5, 10L * i + 15);
    }
    return write(out, 2, run, charts -> {});
  }

  @Test
  void aLargeRunLoadsItsDetailFromTheFolderBesideThePage() {
    page.openReport(write(folder, 400, 4));

    assertThat(folder.resolve("report-data/part-3.js")).exists();
    assertThat(page.card("Jobs").text()).contains("of 400");
    assertThat(page.card("Jobs").search("#399").rows())
        .singleElement()
        .asString()
        .startsWith("b/s#399 | b | 4 | 1h 6m 30s | 5s");
    page.part(".toolbar").type("From", "1h").choose("Site", "a/s");
    assertThat(page.card("Gantt chart").text()).contains("20 leases");
  }

  @Test
  void thePageAloneShowsTheWholeFederationAndSaysWhatItLacks() throws IOException {
    Path mailed = Files.createDirectory(folder.resolve("mailed"));
    Files.copy(write(folder, 400, 4).resolve("report.html"), mailed.resolve("report.html"));
    page.openReport(mailed);

    assertThat(page.browser().console())
        .singleElement()
        .asString()
        .contains("part-1.js", "ERR_FILE_NOT_FOUND");
    assertThat(page.part(".toolbar").text())
        .contains("report-data/part-1.js is not beside this page");
    assertThat(page.card("Utilisation over time").hover(0.5, 0.5))
        .contains("Local jobs: 4", "Working slots: 8");
    assertThat(page.card("Queues over time").labels()).contains("Jobs waiting, mean");
    assertThat(page.card("Wait distribution").labels()).contains("Local jobs (400)");
    assertThat(page.card("Sites").rows()).hasSize(2);
  }

  @Test
  void aPartOfAnotherRunIsRefused() throws IOException {
    Path other = write(folder.resolve("other"), 400, 3);
    Path part = Path.of("report-data/part-2.js");
    Files.copy(
        other.resolve(part),
        write(folder, 400, 4).resolve(part),
        StandardCopyOption.REPLACE_EXISTING);
    page.openReport(folder);

    assertThat(page.part(".toolbar").text()).contains("part-2.js is damaged, or is of another run");
    assertThat(page.card("Jobs").rows()).isEmpty();
  }

  @Test
  void aLaterRunRemovesOnlyTheEarlierOnesParts() throws IOException {
    Path parts = write(folder, 400, 4).resolve("report-data");
    write(folder, 150, 4);
    assertThat(parts.toFile().list())
        .containsExactlyInAnyOrder("part-1.js", "part-2.js", "part-3.js", "part-4.js");

    Path own = Files.writeString(parts.resolve("notes.txt"), "the user's own");
    write(folder, 2, 4);
    assertThat(parts.toFile().list()).containsExactly("notes.txt");

    Files.delete(own);
    write(folder, 400, 4);
    write(folder, 2, 4);
    assertThat(folder.toFile().list()).containsExactly("report.html");
  }

  @Test
  void thePageReadsBackWhateverWasWritten() {
    Random random = new Random(7);
    List<JobEnded> jobs = Stream.generate(() -> randomJob(random)).limit(600).toList();
    page.openReport(
        write(
            folder,
            Integer.MAX_VALUE,
            new Transcript().site("g/s", 4),
            charts -> jobs.forEach(charts::job)));

    List<String> read =
        page.part("body")
            .evaluate(
                """
        const module = name => modules[`/org/intergrid/sim/report/run/${name}.js`];
        const detail = new (module('detail').Detail)();
        module('data').EMBEDDED_PARTS.forEach(part => detail.add(part));
        const ms = seconds => (seconds === null ? -1 : Math.round(seconds * 1000));
        const lines = [];
        detail.scan({from: 0, to: Infinity}, [{job: job => lines.push([
          module('records').idOf(job), job.grid, job.homeSite, job.user, job.slotsRequested, job.slots, ms(job.submit),
          ms(job.start), ms(job.end), ms(job.deadline), job.outcome, job.reason, Math.round(job.cost * 1e6), job.retries,
          ms(job.wasted), ms(job.keptRun)].join('|'))}]);
        return lines;
        """);
    assertThat(read).isEqualTo(jobs.stream().map(ReportDetailTest::line).toList());
  }

  private static JobEnded randomJob(Random random) {
    List<String> endings =
        List.of(
            "#0",
            "#7",
            "#007",
            "#",
            "#-1",
            "#1e3",
            "#999999999999999",
            "#9007199254740993",
            "x",
            "#é😀</script>\u2028");
    boolean local = random.nextBoolean();
    LongSupplier amount = () -> random.nextLong(1L << random.nextInt(1, 46));
    long submitMs = amount.getAsLong();
    JobEnded.Builder job =
        JobEnded.newBuilder()
            .setId((local ? "g/s" : "g") + endings.get(random.nextInt(endings.size())))
            .setGrid("g")
            .setHomeSite(local ? "g/s" : "")
            .setUser(random.nextBoolean() ? "" : "u'\"" + random.nextInt(50))
            .setSlotsRequested(random.nextInt(Integer.MAX_VALUE))
            .setSubmitMs(submitMs)
            .setStartMs(submitMs + amount.getAsLong());
    job.setSlots(job.getSlotsRequested()).setEndMs(job.getStartMs() + amount.getAsLong());
    switch (random.nextInt(7)) {
      case 0 ->
          job.setOutcome(Outcomes.ALL.get(1 + random.nextInt(4)))
              .setReason("why " + random.nextInt(9))
              .clearStartMs()
              .setSlots(0);
      case 1 -> job.setCost(amount.getAsLong());
      case 2 -> job.setRetries(1 + random.nextInt(500)).setWastedSlotMs(amount.getAsLong());
      case 3 -> job.setKeptRunMs(amount.getAsLong());
      case 4 -> job.setDeadlineMs(amount.getAsLong());
      default -> {}
    }
    return job.build();
  }

  private static String line(JobEnded job) {
    return Stream.of(
            job.getId(),
            job.getGrid(),
            job.getHomeSite(),
            job.getUser(),
            job.getSlotsRequested(),
            job.getSlots(),
            job.getSubmitMs(),
            job.hasStartMs() ? job.getStartMs() : -1,
            job.getEndMs(),
            job.hasDeadlineMs() ? job.getDeadlineMs() : -1,
            Outcomes.word(job.getOutcome()),
            job.getReason(),
            job.getCost(),
            job.getRetries(),
            job.getWastedSlotMs(),
            job.getKeptRunMs())
        .map(String::valueOf)
        .collect(Collectors.joining("|"));
  }
}
