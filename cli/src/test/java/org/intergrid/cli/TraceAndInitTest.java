package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.intergrid.testing.PublicData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class TraceAndInitTest {
  private static final JsonMapper JSON = new JsonMapper();
  private static final String SWF =
      """
      ; MaxProcs: 16
      1 0 0 100 4 -1 -1 4 200 -1 1 1 1 -1 1 -1 -1 -1
      2 10 20 100 2 -1 -1 2 50 -1 1 1 1 -1 1 -1 -1 -1
      3 20 0 -1 4 -1 -1 4 200 -1 0 1 1 -1 1 -1 -1 -1
      """;

  /** Its partitions have names that YAML, or a scenario, would trip over. */
  private static final String SACCT =
      """
      JobID|Partition|Submit|Start|Elapsed|NCPUS
      1|a.b|2024-01-01T00:00:00|2024-01-01T00:00:00|01:00|3
      2|a.b|2024-01-01T00:00:00|2024-01-01T00:00:30|01:00|2
      3|a.b|2024-01-01T00:00:00|2024-01-01T00:01:00|01:00|3
      4|a:b|2024-01-01T00:00:00|2024-01-01T00:00:00|01:00|1
      5|null|2024-01-01T00:00:00|2024-01-01T00:00:00|01:00|1
      6|"é", #1|2024-01-01T00:00:00|2024-01-01T00:00:00|01:00|1
      7||2024-01-01T00:00:00|2024-01-01T00:00:00|01:00|1
      torn line
      """;

  @TempDir Path folder;

  private Path save(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private JsonNode run(Invocation init) throws IOException {
    Path out = folder.resolve("out");
    Invocation.of("run", save("s.yaml", init.succeeded().out()), "--out", out).succeeded();
    return JSON.readTree(out.resolve("summary.json"));
  }

  @Test
  void traceAccountsForEveryRecord() throws IOException {
    Path log = save("a.swf", SWF);
    JsonNode facts = JSON.readTree(Invocation.of("trace", log, "--json").succeeded().out());

    assertThat(facts.get("format").asString()).isEqualTo("swf");
    assertThat(facts.get("records").asInt()).isEqualTo(3);
    assertThat(facts.get("usable").asInt()).isEqualTo(2);
    assertThat(facts.get("skipped")).isEqualTo(JSON.readTree("{\"negative run time\": 1}"));
    assertThat(facts.get("peak_slots").asInt()).isEqualTo(6);
    assertThat(facts.get("mean_logged_wait").asInt()).isEqualTo(10);
    assertThat(Invocation.of("trace", log).succeeded().out())
        .contains("3 records, 2 usable", "1 kept: short estimate raised to the run time");
  }

  @Test
  void aBadLogExitsWithItsLine() throws IOException {
    Path log = save("jobs.txt", SACCT);
    Invocation trace = Invocation.of("trace", log);

    assertThat(trace.status()).isEqualTo(2);
    assertThat(trace.err()).startsWith(log + ":9: the line has 1 field").hasLineCount(1);
    assertThat(Invocation.of("init", "--from-trace", log).out()).isEmpty();
  }

  @Test
  void theStarterScenarioRunsAndBorrows() throws IOException {
    JsonNode summary = run(Invocation.of("init"));

    assertThat(summary.at("/jobs/completed")).isEqualTo(summary.at("/jobs/submitted"));
    assertThat(summary.at("/metrics/redirected_share").asDouble()).isPositive();
  }

  @Test
  void eachLogBecomesAGridAndEachPartitionASite() throws IOException {
    Invocation init =
        Invocation.of(
            "init",
            "--lenient",
            "--from-trace",
            save("my #1, v1.2.swf", SWF),
            save("b.txt", SACCT));
    JsonNode summary = run(init);

    assertThat(init.out()).contains("slots: 16  # from the log's header", "slots: 5  # a guess");
    assertThat(summary.at("/jobs/completed").asInt()).isEqualTo(9);
    assertThat(summary.get("groups").propertyNames())
        .contains(
            "site:my-1-v1-2/main",
            "site:b/a-b",
            "site:b/a-b-2",
            "site:b/null",
            "site:b/é-1",
            "site:b/unknown");
    Invocation.of("check", folder.resolve("s.yaml")).succeeded();
  }

  @Test
  void aRealPartitionsSimulatedWaitIsCloseToItsLoggedOne() throws IOException {
    Path log = PublicData.file("sacct/xdmod-phillips.txt");
    Invocation init = Invocation.of("init", "--from-trace", log);
    JsonNode black = run(init).get("groups").get("site:xdmod-phillips/black").get("metrics");

    assertThat(init.out()).containsPattern("name: black\\s+slots: 8 ");
    assertThat(black.get("mean_logged_wait").asDouble()).isCloseTo(16_950, withinPercentage(0.01));
    assertThat(black.get("mean_wait").asDouble()).isCloseTo(16_950, withinPercentage(10));
  }
}
