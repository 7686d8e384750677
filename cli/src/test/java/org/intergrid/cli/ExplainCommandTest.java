package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainCommandTest {
  private static final String SCENARIO =
      """
      grids:
        - name: home
          sites: [{name: s, slots: 4, provisioning: none, workload: {trace: log.swf}}]
        - name: small
          sites: [{name: s, slots: 2, provisioning: {policy: fixed-share, share: 100%}}]
        - name: big
          sites: [{name: s, slots: 8, boot-time: 30s, provisioning: {policy: fixed-share, share: 100%}}]
      peering: [{topology: star, price: 2}]
      script:
        - {at: 0s, request: {name: =first, grid: home, slots: 8, duration: 1h}}
        - {at: 1m, request: {name: second, grid: home, slots: 8, duration: 1h}}
        - {at: 2m, request: {name: hasty, grid: home, slots: 8, duration: 1h, max-wait: 1m}}
      """;
  private static final String LOG =
      """
      1 0 -1 100 3 -1 -1 3 100 -1 1 1 1 -1 -1 -1 -1 -1
      2 1 -1 10 4 -1 -1 4 10 -1 1 1 1 -1 -1 -1 -1 -1
      3 2 -1 20 1 -1 -1 1 20 -1 1 1 1 -1 -1 -1 -1 -1
      """;

  @TempDir Path folder;
  private Path study;

  @BeforeEach
  void run() throws IOException {
    study = Files.createDirectory(folder.resolve("study"));
    Files.writeString(study.resolve("log.swf"), LOG);
    Path scenario = Files.writeString(study.resolve("s.yaml"), SCENARIO);
    Invocation.of(
            "run", scenario, "--out", study.resolve("out"), "--set", "network.between-grids=2s")
        .succeeded();
  }

  private String explain(String id) {
    return Invocation.of("explain", study.resolve("out"), id).succeeded().out();
  }

  @Test
  void tellsOfAMoveToAnotherGateway() throws IOException {
    Path scenario =
        Files.writeString(
            study.resolve("s.yaml"),
            """
            grids:
              - {name: a, sites: &site [{name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}]}
              - {name: b, sites: *site}
            peering: [{between: [a, b]}]
            script:
              - {at: 0s, request: {name: fills-a, grid: a, slots: 8, duration: 9h}}
              - {at: 0s, request: {name: fills-b, grid: b, slots: 8, duration: 10h, run-time: 10m}}
              - {at: 1m, request: {name: x, grid: a, slots: 8, duration: 1h}}
            """);
    Invocation.of("run", scenario, "--out", study.resolve("out")).succeeded();

    assertThat(explain("x"))
        .containsSubsequence(
            "8 slots at a/s",
            "hears of room: 8 slots at b/s",
            "moves to 8 slots at b/s",
            "gives up the old booking");
  }

  @Test
  void tellsOfEvictionsAndOfOverflowWithNowhereToGo() throws IOException {
    Path scenario =
        Files.writeString(
            study.resolve("s.yaml"),
            """
            grids:
              - name: g
                sites:
                  - {name: s, slots: 4, preemption: true, overflow-after: 10s,
                     workload: {trace: log.swf}}
            script: [{at: 0s, request: {name: guest, slots: 1, duration: 30s}}]
            """);
    Invocation.of("run", scenario, "--out", study.resolve("out")).succeeded();

    assertThat(explain("guest"))
        .containsSubsequence("preempted by a local job", "a wide one can wait here without end");
    assertThat(explain("g/s#3")).contains("evicts guest from 1 slot");
    assertThat(explain("g/s#2"))
        .containsSubsequence("not at g/s", "no site that it may overflow to is within reach")
        .doesNotContain("slot type");
  }

  @Test
  void tellsWhoWasAskedAndWhatEachAnswered() {
    assertThat(explain("second"))
        .containsSubsequence(
            "second completed",
            "It held 8 slots at big/s",
            "via home>big",
            "asks big, small",
            "big offers 8 slots at big/s, to run from 1h1m",
            "at 2 a slot-hour",
            "small declines: needs more slots",
            "books 8 slots at big/s",
            "boots the machines",
            "begins the work",
            "records it as completed")
        .doesNotContain("first", "hasty");
  }

  @Test
  void tellsWhyARequestFailed() {
    assertThat(explain("hasty"))
        .containsSubsequence("hasty rejected", "never started", "max-wait 1m", "big declines");
  }

  @Test
  void tellsWhyALocalJobWaited() {
    assertThat(explain("home/s#2"))
        .containsSubsequence("waited 1m39s", "3 run local jobs", "starts the job as home/s#1 ends");
    assertThat(explain("home/s#3")).contains("backfilled past 1");
  }

  @Test
  void takesAnIdAsTypedOrAsCopiedFromTheFile() {
    assertThat(explain("'=first")).startsWith("=first completed").isEqualTo(explain("=first"));
  }

  @Test
  void needsNeitherTheScenarioFileNorItsPlace() throws IOException {
    String before = explain("second");
    Files.delete(study.resolve("s.yaml"));
    study = Files.move(study, folder.resolve("moved"));
    assertThat(explain("second")).isEqualTo(before);
  }

  @Test
  void fallsBackToTheRowsIfATraceHasChanged() throws IOException {
    Files.writeString(study.resolve("log.swf"), LOG.replace("100", "200"));
    assertThat(explain("second"))
        .contains("It held 8 slots at big/s", "log.swf is missing or has changed")
        .doesNotContain("asks");
  }

  @Test
  void neverTellsAStoryThatEndsOtherwiseThanTheRow() throws IOException {
    Path resolved = study.resolve("out/resolved-scenario.yaml");
    Files.writeString(resolved, Files.readString(resolved).replace("30s", "40s"));
    assertThat(explain("second")).contains("ends otherwise").doesNotContain("asks");
  }

  @Test
  void anUnknownIdOrFolderIsBadInput() {
    Invocation typo = Invocation.of("explain", study.resolve("out"), "secnod");
    assertThat(typo.status()).isEqualTo(2);
    assertThat(typo.err()).contains("jobs.csv: no job", "did you mean 'second'?");
    Invocation elsewhere = Invocation.of("explain", study, "second");
    assertThat(elsewhere.status()).isEqualTo(2);
    assertThat(elsewhere.err()).contains("no summary.json");
  }
}
