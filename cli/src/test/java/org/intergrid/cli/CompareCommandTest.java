package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.CsvFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
  private static final Path RELEASED =
      Checkout.ROOT.resolve("cli/src/test/resources/results-format-1");

  /** With peering, a's second job runs at b, and b's own job then waits for it. */
  private static final String SCENARIO =
      """
      grids:
        - {name: a, sites: [{name: s, slots: 2, provisioning: {policy: fixed-share, share: 100%}}]}
        - {name: b, sites: [{name: s, slots: 4, provisioning: {policy: fixed-share, share: 100%}}]}
      script:
        - {at: 0s, request: {name: first, grid: a, user: ann, slots: 2, duration: 1h}}
        - {at: 1m, request: {name: second, grid: a, user: "=bob", slots: 2, duration: 1h}}
        - {at: 31m, request: {name: host, grid: b, user: cy, slots: 4, duration: 1h}}
        - {at: 5h, request: {name: wide, grid: a, user: ann, slots: 4, duration: 1h}}
      alternatives:
        alone: {}
        peered: {peering: [{borrower: a, lender: b, price: 1}]}
      """;

  @TempDir Path folder;

  private Path run(String name, String yaml, String... flags) throws IOException {
    Path file = Files.writeString(folder.resolve("s.yaml"), yaml);
    Path out = folder.resolve(name);
    Invocation.of(Stream.concat(Stream.of("run", file, "--out", out), Stream.of(flags)).toArray())
        .succeeded();
    return out;
  }

  private Invocation compare(Path before, Path after) {
    return Invocation.of("compare", before, after, "--out", folder.resolve("out"));
  }

  private Map<String, String> job(String id) throws IOException {
    return CsvFile.row(folder.resolve("out/compared-jobs.csv"), id + ",");
  }

  private Map<String, String> group(String key) throws IOException {
    return CsvFile.row(folder.resolve("out/compared-groups.csv"), key + ",");
  }

  @Test
  void theHeadingNamesEachRunsAlternativeAndSettings() throws IOException {
    Path plain = run("plain", SCENARIO);
    Path changed = run("changed", SCENARIO, "--alternative=peered", "--set=max-hops=1");

    assertThat(compare(plain, changed).succeeded().out())
        .contains(
            "before: " + plain + " (s, seed 1)",
            "after:  " + changed + " (s, --alternative peered, --set max-hops=1, seed 1)");
  }

  @Test
  void showsWhoGainedWhoLostAndWhoPaid() throws IOException {
    Invocation compare =
        compare(
                run("alone", SCENARIO, "--alternative=alone"),
                run("peered", SCENARIO, "--alternative=peered"))
            .succeeded();

    assertThat(compare.err()).isEmpty();
    assertThat(compare.out())
        .contains("both: 3. Of those, 1 waited less, 1 waited longer, and 1 the same")
        .containsPattern("largest gains.*\\nsecond +=bob +2 +59m +5.1s +-58m55s")
        .containsPattern("largest losses.*\\nhost +cy +4 .* \\+30m5s")
        .doesNotContain("Waits do not tell all")
        .containsPattern("rejected, then completed +1")
        .containsPattern("grid b +0 +0 +0 +6 +\\+6");
    assertThat(job("second"))
        .containsEntry("user", "'=bob")
        .containsEntry("change", "gained")
        .containsEntry("wait_after", "5.1");
    assertThat(job("wide"))
        .containsEntry("change", "newly_completed")
        .containsEntry("wait_before", "")
        .containsEntry("wait_diff", "");
    assertThat(group("grid:b"))
        .containsEntry("lost", "1")
        .containsEntry("gained", "0")
        .containsEntry("mean_wait_diff", job("host").get("wait_diff"));
    assertThat(group("user:a/ann")).containsEntry("jobs", "2").containsEntry("mean_wait_diff", "0");
    assertThat(group("width:3-4")).containsEntry("newly_completed", "1").containsEntry("lost", "1");
    assertThat(group("grid:a").get("cost_diff"))
        .isEqualTo("6")
        .isEqualTo(group("grid:b").get("earned_diff"));
  }

  @Test
  void saysSoWhenAJobThatWaitsLessEndsLater() throws IOException {
    String yaml =
        """
        grids:
          - {name: a, sites: [{name: s, slots: 2}]}
          - {name: b, sites: [{name: s, slots: 2, slot-type: {speed: 0.25}}]}
        script:
          - {at: 0s, request: {name: first, grid: a, slots: 2, duration: 1h}}
          - {at: 1m, request: {name: second, grid: a, slots: 2, duration: 1h}}
        """;
    Invocation compare =
        compare(run("alone", yaml), run("peered", yaml + "peering: [{between: [a, b]}]"));

    assertThat(compare.succeeded().out())
        .contains(
            "1 waited less, 0 waited longer",
            "0 took less and 1 took longer, and the mean went from 1h30m to 2h30m");
  }

  @Test
  void saysSoWhenTheSpansDoNotOverlap() throws IOException {
    Invocation compare =
        compare(
            run("late", SCENARIO, "--set=measure={from: 2h}"),
            run("early", SCENARIO, "--set=measure={to: 1h}"));

    assertThat(compare.succeeded().out()).contains("do not overlap, so no job counts");
  }

  @Test
  void addsUpOnlyTheSpanThatBothRunsMeasure() throws IOException {
    Invocation compare =
        compare(
            run("alone", SCENARIO, "--set=measure={from: 30m}"),
            run("peered", SCENARIO, "--alternative=peered", "--set=measure={to: 1h}"));

    assertThat(compare.succeeded().err()).contains("measure different spans");
    assertThat(group("all")).containsEntry("jobs", "1").containsEntry("lost", "1");
    assertThat(job("second")).containsEntry("measured", "false");
  }

  @Test
  void warnsWhenTheJobsAreNotTheSameWorkload() throws IOException {
    String drawn =
        "grids: [{name: g, sites: [{name: s, slots: 4, workload: {model: poisson, jobs: %d, mean-gap: 1h}}]}]";

    Invocation compare =
        compare(run("one", drawn.formatted(20)), run("two", drawn.formatted(23), "--seed=2"));

    assertThat(compare.succeeded().err())
        .contains("only in the first: 0; only in the second: 3", "of 20 ids", "the same --seed");
    assertThat(job("g/s#22"))
        .containsEntry("change", "only_after")
        .containsEntry("outcome_before", "");
    assertThat(job("g/s#2")).containsEntry("mismatched", "true");
    assertThat(group("site:g/s")).containsEntry("jobs", "23").containsEntry("only_after", "3");
  }

  private Path releasedWith(UnaryOperator<List<String>> change) throws IOException {
    Path copy = Files.createDirectories(folder.resolve("copy"));
    Files.copy(
        RELEASED.resolve("summary.json"),
        copy.resolve("summary.json"),
        StandardCopyOption.REPLACE_EXISTING);
    Files.write(
        copy.resolve("jobs.csv"), change.apply(Files.readAllLines(RELEASED.resolve("jobs.csv"))));
    return copy;
  }

  @Test
  void pairsAReleasedFolderWhateverTheOrderOfItsRows() throws IOException {
    for (int seed = 0; seed < 5; seed++) {
      Random random = new Random(seed);
      Path shuffled =
          releasedWith(
              rows -> {
                Collections.shuffle(rows.subList(1, rows.size()), random);
                return rows;
              });

      assertThat(compare(RELEASED, shuffled).succeeded().err()).isEmpty();
      assertThat(group("all"))
          .containsEntry("jobs", "5")
          .containsEntry("unchanged", "3")
          .containsEntry("never_completed", "2");
    }
  }

  @Test
  void aDamagedRunIsRefusedAndNothingIsWritten() throws IOException {
    Invocation cut = compare(RELEASED, releasedWith(rows -> rows.subList(0, 4)));
    Invocation repeated =
        compare(
            releasedWith(
                rows -> {
                  rows.set(2, rows.get(1));
                  return rows;
                }),
            RELEASED);

    assertThat(cut.status()).isEqualTo(2);
    assertThat(cut.err()).contains("jobs.csv: damaged: it has 3 rows");
    assertThat(repeated.status()).isEqualTo(2);
    assertThat(repeated.err()).contains("jobs.csv:3: damaged", "has a second row");
    assertThat(folder.resolve("out")).doesNotExist();
  }
}
