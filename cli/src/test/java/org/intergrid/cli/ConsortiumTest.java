package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The scenario that init makes of several centres' logs, and how its runs compare with them. */
class ConsortiumTest {
  /** The second job waited ten hours beside an idle partition. */
  private static final String TWO_PARTITIONS =
      """
      JobID|User|Partition|Submit|Start|Elapsed|NCPUS
      1|ann|idle|2024-01-01T00:00:00|2024-01-01T00:00:00|01:00|4
      2|ann|busy|2024-01-01T00:00:00|2024-01-01T00:00:00|10:00:00|4
      3|bob|busy|2024-01-01T00:00:00|2024-01-01T10:00:00|01:00:00|4
      4|bob|idle|2024-01-03T00:00:00|2024-01-03T00:00:00|01:00|4
      """;

  /** Too small to help, and an hour long from a late start. */
  private static final String SMALL =
      """
      ; MaxProcs: 1
      1 500000 0 100 1 -1 -1 1 200 -1 1 1 1 -1 1 -1 -1 -1
      2 503600 0 100 1 -1 -1 1 200 -1 1 1 1 -1 1 -1 -1 -1
      """;

  @TempDir Path folder;
  private Path big;
  private Path small;

  @BeforeEach
  void saveLogs() throws IOException {
    big = Files.writeString(folder.resolve("big.txt"), TWO_PARTITIONS);
    small = Files.writeString(folder.resolve("small.swf"), SMALL);
  }

  private Invocation run(Invocation init, String alternative) throws IOException {
    Path scenario = Files.writeString(folder.resolve("s.yaml"), init.succeeded().out());
    return Invocation.of(
            "run", scenario, "--alternative", alternative, "--out", folder.resolve(alternative))
        .succeeded();
  }

  private JsonNode summary(String alternative) {
    return new JsonMapper().readTree(folder.resolve(alternative).resolve("summary.json"));
  }

  @Test
  void aSiteThatRejectsItsWholeLogIsWarnedOf() throws IOException {
    String text = "grids: [{name: a, sites: [{name: s, slots: 2, workload: {trace: big.txt}}]}]";
    Path scenario = Files.writeString(folder.resolve("s.yaml"), text);

    Invocation run = Invocation.of("run", scenario, "--out", folder.resolve("narrow")).succeeded();

    assertThat(run.out())
        .containsPattern("site a/s +- +- +- +- +-")
        .contains("at a/s are far from the logged ones: 100% of the log's jobs were rejected.");
    JsonNode site = summary("narrow").get("fidelity").get("a/s");
    assertThat(site.get("far_apart").asBoolean()).isTrue();
    assertThat(site.get("logged_wait").isNull()).isTrue();
  }

  @Test
  void overflowWithinACentreIsNotCreditedToLending() throws IOException {
    Invocation init = Invocation.of("init", "--from-trace", big, small);
    Invocation logged = run(init, "as-logged");
    Invocation alone = run(init, "alone");
    run(init, "sharing");

    String wait = "/groups/grid:big/metrics/max_wait";
    assertThat(summary("as-logged").at(wait).asInt()).isEqualTo(36_000);
    assertThat(summary("alone").at(wait).asInt()).isBetween(1_800, 1_900);
    assertThat(summary("sharing").at(wait).asInt()).isBetween(1_800, 1_900);
    assertThat(logged.out())
        .containsPattern("site big/busy +5h +5h +0% +0% +1.00")
        .doesNotContain("Warning");
    assertThat(alone.out())
        .contains(
            "simulated waits at big/busy are far from the logged ones: the mean is 95% lower");
    JsonNode busy = summary("alone").get("fidelity").get("big/busy");
    assertThat(busy.get("far_apart").asBoolean()).isTrue();
    assertThat(busy.at("/by_user/0/user").asString()).isEqualTo("bob");
    assertThat(busy.at("/by_user/0/logged_wait").asInt()).isEqualTo(36_000);
  }

  @Test
  void logsOfUnequalSpanAreWarnedOfWhereTheyCanMislead() throws IOException {
    Invocation init = Invocation.of("init", "--from-trace", big, small);

    assertThat(init.err()).contains("unequal spans, from 1h (small.swf) to 2d", "--common-span");
    assertThat(run(init, "sharing").err()).contains("so big then looks like free capacity");
    assertThat(run(init, "alone").err()).isEmpty();
  }

  @Test
  void aCommonSpanStartsAtEachLogsFirstJobAndKeepsAllOfTheShortest() throws IOException {
    Invocation init = Invocation.of("init", "--from-trace", big, small, "--common-span");
    run(init, "as-logged");

    assertThat(init.err()).isEmpty();
    assertThat(run(init, "sharing").err()).isEmpty();
    assertThat(summary("as-logged").at("/groups/grid:small/jobs/completed").asInt()).isEqualTo(2);
    assertThat(summary("as-logged").at("/groups/grid:big/jobs/completed").asInt()).isEqualTo(3);
  }
}
