package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A site under the Slurm scheduler, in a federation. Every run is audited. */
class SlurmSiteTest {
  private static final String BUSY_LENDER =
      """
      grids:
        - name: a
          sites:
            - name: s
              nodes: [{names: "n[1-6]", cores: 4}]
              workload: {model: lublin, jobs: 150, load: 0.7, overestimate: 3, users: 4, submit-to: [batch, short]}
              slurm:
                partitions: [{name: batch}, {name: short, nodes: "n[5-6]", max-time: 1h, tier: 2}]
                priority: {fair-share: 1000, age: 100, half-life: 1d}
                qos: [{name: normal, per-user: {jobs: 3}}]
              %s
        - name: b
          %s
      peering: [{between: [a, b]}]
      """;

  private static final String GUESTS = "workload: {model: poisson, jobs: 80, mean-gap: 30m}";
  private static final String SPARE = "sites: [{name: t, nodes: [{names: 'm[1-2]', cores: 12}]}]";

  @TempDir Path folder;

  private static Map<String, Long> localStarts(RecordedRun run) {
    return run.events(JobEnded.class).stream()
        .filter(end -> end.getId().startsWith("a/s#") && end.getOutcome() == Outcome.COMPLETED)
        .collect(Collectors.toMap(JobEnded::getId, JobEnded::getStartMs));
  }

  private static RecordedRun run(String site, String peer) {
    return RecordedRun.of(BUSY_LENDER.formatted(site, peer)).run();
  }

  @Test
  void guestsDelayLocalJobsOnlyWithoutPreemption() {
    Map<String, Long> alone = localStarts(run("", SPARE));
    RecordedRun preempting = run("preemption: true", GUESTS);
    RecordedRun lending = run("", GUESTS);

    assertThat(alone).hasSize(150);
    assertThat(preempting.releases()).contains(Cause.PREEMPTED);
    assertThat(localStarts(preempting)).isEqualTo(alone);
    assertThat(localStarts(lending)).hasSize(150).isNotEqualTo(alone);
  }

  @Test
  void waitingJobsOverflowAndInterruptedOnesRunAgain() {
    RecordedRun run =
        run(
            "overflow-after: 10m\n        failures: {mean-time-between: 3h, mean-repair: 10m, slots: 16}",
            SPARE);

    assertThat(localStarts(run)).hasSize(150);
    assertThat(run.events(LocalJobInterrupted.class)).isNotEmpty();
    assertThat(run.events(JobEnded.class)).anyMatch(end -> !end.getRanAtHome());
  }

  @Test
  void aGuestIsNotGivenTheOnlyNodeOfAWaitingJobsPartition() throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("log.txt"),
            """
            JobID|Partition|Submit|Elapsed|Timelimit|NCPUS
            1|right|2024-01-01T00:00:00|01:00:00|01:00:00|4
            2|right|2024-01-01T00:00:00|01:00:00|01:00:00|4
            3|left|2024-01-01T00:00:00|01:00:00|01:00:00|4
            """);
    RecordedRun run =
        RecordedRun.of(
                """
                grids:
                  - name: a
                    sites:
                      - name: s
                        nodes: [{names: "n[1-2]", cores: 4}]
                        slurm: {partitions: [{name: left, nodes: n1}, {name: right, nodes: n2}]}
                        workload: {trace: '%s'}
                script:
                  - {at: 10m, request: {name: guest, grid: a, slots: 4, duration: 5h}}
                """
                    .formatted(log))
            .run();

    assertThat(run.start("a/s#2")).isEqualTo(3600);
    assertThat(run.start("guest")).isLessThan(3700);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          slurm: {partitions: [{name: p, nodes: n9}]}                            | the site has no node named 'n9'
          slurm: {partitions: [{name: p}, {name: p}]}                            | 'p' is in this list twice
          slurm: {partitions: [{name: p, default: true}, {name: q, default: true}]} | another partition is the default
          slurm: {partitions: [{name: p, qos: hihg}], qos: [{name: high}]}       | no QOS is named 'hihg'
          slurm: {accounts: [{name: a, parent: b}]}                              | no account is named 'b'
          slurm: {accounts: [{name: a, parent: b}, {name: b, parent: a}]}        | look for a circle
          slurm: {accounts: [{name: a, users: [ann, {name: ann}]}]}              | 'ann' is in this account twice
          slurm: {accounts: [{name: a, shares: -1}]}                             | must be from 0 to 4294967295
          slurm: {qos: [{name: a, per-job: {jobs: 1}}]}                          | unknown key 'jobs'
          scheduler: slurm, queue-order: fair-share                              | Slurm orders its own queue
          """)
  void badSettingsAreRefusedWithTheirCause(String keys, String cause) {
    String yaml =
        "grids: [{name: a, sites: [{name: s, nodes: [{names: n1, cores: 4}], %s}]}]"
            .formatted(keys);
    assertThatThrownBy(() -> RecordedRun.of(yaml))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(cause);
  }

  @Test
  void slurmNeedsNodes() {
    assertThatThrownBy(
            () ->
                RecordedRun.of(
                    "grids: [{name: a, sites: [{name: s, slots: 4, scheduler: slurm}]}]"))
        .hasMessageContaining("Slurm places jobs on nodes");
  }
}
