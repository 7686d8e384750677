package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.sim.scenario.BrokerRuns.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.broker.wire.JobState;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.results.BrokerJobs;
import org.intergrid.sim.results.Summary;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The broker's path, with real sites, gateways and DVE Managers beneath it. */
class BrokerScenarioTest {
  private static final String GRIDS =
      """
      grids:
        - name: a
          sites: [{name: small, slots: 2}, {name: big, slots: 8, slot-type: {labels: [ROOT]}}]
        - {name: b, sites: [{name: gpu, slots: 4, slot-type: {labels: [CUDA]}}]}
      """;
  private static final String NEEDS_CUDA =
      "Requirements = member(\"CUDA\", other.GlueHostApplicationSoftwareRunTimeEnvironment)";

  private static String job(String at, String name, String jdl) {
    return "  - {at: %s, job: {name: %s, grid: a, user: ada, run-time: 10m, jdl: 'Executable = \"x\"; %s'}}\n"
        .formatted(at, name, jdl);
  }

  @Test
  void aJobFromUntilOnIsWarnedOf() {
    String yaml = GRIDS + "until: 1h\nscript:\n" + job("59m", "last", "") + job("1h", "late", "");
    assertThat(Simulation.of(SampleScenarios.read(yaml)).warnings())
        .singleElement()
        .asString()
        .endsWith("job 'late' is never submitted: nothing arrives from 'until' on");
  }

  @Test
  void requirementsAndRankChooseTheSite() {
    Map<String, JobClosed> jobs =
        run(
            GRIDS
                + "peering: [{topology: mesh}]\nscript:\n"
                + job("0s", "most", "Rank = other.GlueCEStateFreeCPUs")
                + job("1m", "least", "Rank = -other.GlueCEInfoTotalCPUs")
                + job("2m", "borrowed", NEEDS_CUDA)
                + job("3m", "nowhere", "Requirements = other.Missing > 1")
                + job("4m", "console", "JobType = \"Interactive\"")
                + job("5m", "ftp", "InputSandbox = \"gsiftp://example.org/x\"")
                + job("6m", "slow", "WallTime = \"5m\"")
                + "expect: [{request: nowhere, outcome: rejected}]");
    assertThat(jobs.get("most").getSite()).isEqualTo("a/big");
    assertThat(jobs.get("least").getSite()).isEqualTo("a/small");
    assertThat(jobs.get("borrowed").getSite()).isEqualTo("b/gpu");
    assertThat(jobs.get("nowhere").getReason()).contains("a/big: Requirements is undefined");
    assertThat(jobs.get("console").getReason())
        .isEqualTo("no broker fits: a lacks the basic property JobTypes=Interactive");
    assertThat(jobs.get("ftp").getReason())
        .endsWith("a lacks the special property RemoteFileHandling=GridFTP");
    assertThat(jobs.get("slow").getReason()).isEqualTo("it passed its wall time of 300 s");
  }

  @Test
  void aJobThatItsOwnBrokerCannotPlaceGoesToAPeer() {
    String script = "script:\n" + job("0s", "j", NEEDS_CUDA);
    assertThat(run(GRIDS + "brokers: {peers: [a, b]}\n" + script).get("j").getBroker())
        .isEqualTo("b");
    assertThat(run(GRIDS + script).get("j").getState()).isEqualTo(JobState.REFUSED);
  }

  @Test
  void aBrokerWithNoSitesDoesNotKeepAHopelessJobWaiting() {
    String yaml =
        "grids: [{name: a, broker: {peers: b}}, {name: b, sites: {name: s, slots: 1}}]\nscript:\n"
            + job("0s", "j", NEEDS_CUDA);
    Summary summary = Simulation.of(SampleScenarios.read(yaml)).run();
    assertThat(summary.brokerJobs().count("refused")).isEqualTo(1);
    assertThat(summary.host().messages()).isLessThan(20);
  }

  @Test
  void aContractsLimitHolds() {
    JobClosed job =
        run(GRIDS
                + "peering: [{topology: mesh, max-slots: 1}]\nscript:\n"
                + job("0s", "j", "CpuNumber = 2; " + NEEDS_CUDA))
            .get("j");
    assertThat(job.getState()).isEqualTo(JobState.REFUSED);
    assertThat(job.getDves()).isEqualTo(1);
  }

  @Test
  void aBurstIsSpreadByRank() {
    String burst =
        "JobType = \"parametric\"; Parameters = 10; Rank = -other.GlueCEStateEstimatedResponseTime"
            + " + other.GlueCEStateFreeCPUs / 100.0 + other.GlueCEInfoTotalCPUs / 1e4";
    assertThat(run(GRIDS + "script:\n" + job("0s", "j", burst)).values())
        .allSatisfy(job -> assertThat(job.getStartMs()).isLessThan(Times.MINUTE));
  }

  @Test
  void aLostJobIsResubmittedElsewhereWhileItHasRetries() {
    String rank = "Rank = other.GlueCEInfoTotalCPUs; RetryCount = ";
    Map<String, JobClosed> jobs =
        run(
            GRIDS
                + "script:\n"
                + job("0s", "again", rank + 1)
                + job("0s", "once", rank + 0)
                + "  - {at: 5m, fail: {site: a/big, for: 20m}}\n"
                + job("6m", "patient", "CpuNumber = 8"));
    assertThat(jobs.get("again").getSite()).isEqualTo("a/small");
    assertThat(jobs.get("again").getDves()).isEqualTo(2);
    assertThat(jobs.get("once").getReason()).startsWith("no retry is left");
    assertThat(jobs.get("patient").getState()).isEqualTo(JobState.DONE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "network: {loss: 20%, duplicates: 20%, jitter: 2s}\n"})
  void aDagRunsInOrderAndStopsBelowAFailure(String network) {
    String dag =
        "Type = \"dag\"; Nodes = [p = [Executable = \"p\"]; q = [Executable = \"q\"; %s];"
            + " r = [Executable = \"r\"]]; Dependencies = {{p, q}, {q, r}}";
    Map<String, JobClosed> jobs =
        run(
            GRIDS
                + network
                + "brokers: {peers: [a, b], prune-after: 1s}\nscript:\n"
                + job("0s", "good", dag.formatted(NEEDS_CUDA))
                + job("0s", "bad", dag.formatted("Requirements = false"))
                + job("0s", "dropped", dag.formatted(""))
                + "  - {at: 15m, cancel: {job: dropped}}\n");
    assertThat(jobs.get("good.3").getState()).isEqualTo(JobState.DONE);
    assertThat(jobs.get("good.3").getStartMs()).isGreaterThan(20 * Times.MINUTE);
    assertThat(jobs.get("bad.3").getReason()).contains("depends on bad.2");
    assertThat(jobs.get("dropped.1").getState()).isEqualTo(JobState.DONE);
    assertThat(jobs.get("dropped.2").getState()).isEqualTo(JobState.CANCELLED);
    assertThat(jobs.get("dropped.3").getState()).isEqualTo(JobState.CANCELLED);
  }

  @Test
  void aCutLinkStartsNoSecondAttempt() {
    JobClosed job =
        run(GRIDS
                + "brokers: {peers: [b]}\nscript:\n"
                + job("0s", "j", NEEDS_CUDA)
                + "  - {at: 1m, cut: {between: [a, b], for: 1h}}\n")
            .get("j");
    assertThat(job.getState()).isEqualTo(JobState.DONE);
    assertThat(job.getDves()).isEqualTo(1);
  }

  @Test
  void theCataloguesSteerAndSplit(@TempDir Path folder) throws IOException {
    Path request =
        Files.writeString(
            folder.resolve("star.xml"),
            "<job maxFilesPerProcess='2'><command>go</command><stdout URL='file:o'/>"
                + "<input URL='catalog:x?run=&RUN;' nFiles='all'/></job>");
    String catalogues =
        """
        replicas:
          - {name: f1, sites: [a/small, a/big], attributes: {run: 7}}
          - {name: f2, sites: [a/small], attributes: {run: 7}}
          - {name: f3, sites: [b/gpu], attributes: {run: 7}}
        catalogue:
          - site: a/big
            gatekeepers: {name: g, access-methods: {name: m, roles: [admin], queues: {name: q}}}
          - {site: b/gpu, glue: {storage: {CloseSEs: [{GlueSEStatus: unset}]}}}
        peering: [{topology: mesh}]
        script:
          - {at: 0s, job: {name: star, grid: a, run-time: 1m, file: '%s', entities: {RUN: 7}}}
        """;
    Map<String, JobClosed> jobs =
        run(
            GRIDS
                + catalogues.formatted(request)
                + job("0s", "near", "InputData = {\"LFN:f1\", \"lfn:f2\"}")
                + job("0s", "unknown", "InputData = \"lfn:f9\"")
                + job("0s", "wide", "CpuNumber = 8")
                + job(
                    "0s",
                    "se",
                    "Requirements = anyMatch(other.storage.CloseSEs, target.GlueSEStatus == \"unset\")"));
    assertThat(jobs.get("near").getSite()).isEqualTo("a/small");
    assertThat(jobs.get("unknown").getReason()).contains("the replica catalogue has no lfn:f9");
    assertThat(jobs.get("wide").getReason()).contains("a/big/g/m/q: it needs the role admin");
    assertThat(jobs.get("se").getSite()).isEqualTo("b/gpu");
    assertThat(jobs.values().stream().filter(job -> job.getId().startsWith("star")))
        .extracting(JobClosed::getSite)
        .containsExactlyInAnyOrder("a/small", "b/gpu");
  }

  @Test
  void ranksSteerAwayFromABrokerThatStartsToFail(@TempDir Path out) throws IOException {
    ScenarioBuilder example =
        ScenarioBuilder.fromFile(Checkout.ROOT.resolve("examples/broker-ranks.yaml"));
    Summary summary = Simulation.of(example.build()).run(out);
    BrokerJobs ranked = summary.brokerJobs();
    BrokerJobs random = Simulation.of(example.alternative("random").build()).run().brokerJobs();

    assertThat(summary.problems()).isEmpty();
    assertThat(ranked.count("done")).isEqualTo(288);
    assertThat(ranked.doneBy().get("east")).isGreaterThan(30);
    assertThat(ranked.resubmissions()).isPositive().isLessThan(random.resubmissions() / 5);
    assertThat(ranked.meanWaitSeconds().orElseThrow())
        .isLessThan(random.meanWaitSeconds().orElseThrow());
    assertThat(Files.readAllLines(out.resolve("broker-jobs.csv"))).hasSize(1 + 288);
    assertThat(summary.all().submitted()).isEqualTo(288 + ranked.resubmissions());

    Simulation.of(SampleScenarios.read(GRIDS)).run(out);
    assertThat(out.resolve("broker-jobs.csv")).doesNotExist();
  }

  @Test
  void onlyALiveFederationHasBrokersWithoutJobs() {
    Scenario scenario = SampleScenarios.read(GRIDS);
    assertThat(Federation.simulated(scenario).addresses()).doesNotContain(Address.broker("a"));
    assertThat(Federation.live(scenario, scenario.timing(), false).addresses())
        .contains(Address.broker("a"), Address.broker("b"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          brokers: {peers: [z]}                                          | no grid is named 'z'
          brokers: {allowed-hosts: ['http://x']}                         | is not a host
          brokers: {bpdl: none.xml}                                      | there is no such file
          replicas: [{name: f, sites: {a/none: /x}}]                     | no site is named
          script: [{at: 0s, job: {name: j, grid: a, jdl: 'A = 1'}}]      | Executable is missing
          script: [{at: 0s, job: {name: j, grid: a, jdl: 'Executable = "x"'}}] | 'run-time' is missing
          script: [{at: 0s, cancel: {job: j}}]                           | no job named 'j'
          """)
  void refusesWithTheLineAndTheCause(String sixth, String cause) {
    assertThatThrownBy(() -> SampleScenarios.read(GRIDS + "\n" + sixth))
        .hasMessageContainingAll(":6: ", cause);
  }

  @Test
  void outputThatAJobRegistersIsKnownToEveryBrokerFromThenOn() {
    String use = "InputData = \"lfn:/made\"";
    Map<String, JobClosed> jobs =
        run(
            GRIDS
                + "script:\n"
                + job(
                    "0s",
                    "make",
                    "OutputData = {[OutputFile = \"o\"; LogicalFileName = \"lfn:/made\"]}")
                + job("1m", "early", use)
                + job("1h", "late", use).replace("grid: a", "grid: b"));

    assertThat(jobs.get("early").getReason()).contains("the replica catalogue has no lfn:/made");
    assertThat(jobs.get("late").getSite()).isEqualTo("b/gpu");
  }

  @Test
  void aSiteThatDoesNotAnswerItsProbeIsPassedOverOrAwaited() {
    String catalogue =
        """
        catalogue: [{site: a/big, environment: {A: b}}]
        script:
          - {at: 0s, drop: {kind: probe, to: a/big, count: 20}}
        """;
    String rank = "Rank = other.GlueCEInfoTotalCPUs";
    Map<String, JobClosed> jobs =
        run(
            GRIDS
                + catalogue
                + job("1s", "any", rank)
                + job("1s", "wide", "CpuNumber = 8")
                + job("1d", "later", rank));

    assertThat(jobs.get("any").getSite()).isEqualTo("a/small");
    assertThat(jobs.get("wide").getState()).isEqualTo(JobState.DONE);
    assertThat(jobs.get("later").getSite()).isEqualTo("a/big");
  }
}
