package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.intergrid.broker.OwnProperties;
import org.intergrid.broker.bpdl.BpdlWriter;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.broker.wire.BrokerProperties;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.broker.wire.JobState;
import org.intergrid.engine.Engine;
import org.intergrid.engine.Feed;
import org.intergrid.engine.Model;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.audit.Auditor;
import org.intergrid.sim.audit.Invariant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs of a type that only the peer's broker takes, so that each is handed to it. */
class HandedOverJobTest {
  @TempDir Path folder;

  private String scenario(String peering, String steps) throws IOException {
    BrokerProperties serialOnly =
        OwnProperties.standard().toBuilder()
            .setName("a")
            .clearJobTypes()
            .addJobTypes("Serial")
            .build();
    Path bpdl = Files.writeString(folder.resolve("a.xml"), BpdlWriter.write(serialOnly));
    return """
        grids:
          - {name: a, broker: {peers: [b], bpdl: '%s'}}
          - {name: b, sites: [{name: s, slots: 16}]}
        %s
        script:
          - {at: 0s, job: {name: j, grid: a, count: 4, every: 1m, run-time: 1h, jdl: 'Executable = "x"; CpuNumber = 2'}}
        %s
        """
        .formatted(bpdl, peering, steps);
  }

  private String limited(String steps) throws IOException {
    return scenario("peering: [{borrower: a, lender: b, max-slots: 4, price: 3}]", steps);
  }

  @Test
  void theyKeepToTheContractsLimitAndPayItsPrice() throws IOException {
    Map<String, JobClosed> jobs = BrokerRuns.run(limited(""));

    assertThat(jobs.values())
        .allMatch(job -> job.getState() == JobState.DONE && job.getBroker().equals("b"));
    assertThat(jobs.values()).filteredOn(job -> job.getStartMs() < Times.HOUR).hasSize(2);
    List<JobEnded> requests = new ArrayList<>();
    new Engine(
            Simulation.of(SampleScenarios.read(limited(""))).model(),
            (atMs, source, event) -> {
              if (event instanceof JobEnded end) {
                requests.add(end);
              }
            })
        .run();
    assertThat(requests)
        .hasSize(4)
        .allMatch(end -> end.getGrid().equals("a") && end.getCost() == 6_000_000);
  }

  @Test
  void endingTheContractDoesNotLiftItsLimits() throws IOException {
    Map<String, JobClosed> jobs =
        BrokerRuns.run(limited("  - {at: 90s, end-contract: {borrower: a, lender: b}}"));

    assertThat(jobs.get("j-2").getState()).isEqualTo(JobState.DONE);
    assertThat(jobs.get("j-3").getState()).isEqualTo(JobState.REFUSED);
  }

  @Test
  void aSilentAdviserPutsTheJobOffAndACancellationNeedsNoWordFromIt() throws IOException {
    Map<String, JobClosed> jobs =
        BrokerRuns.run(
            limited(
                "  - {at: 90s, cut: {between: [a, b], for: 10m}}\n  - {at: 185s, cancel: {job: j-4}}"));

    assertThat(jobs.get("j-3").getState()).isEqualTo(JobState.DONE);
    assertThat(jobs.get("j-3").getDves()).isEqualTo(1);
    assertThat(jobs.get("j-4").getState()).isEqualTo(JobState.CANCELLED);
    assertThat(jobs.get("j-4").getDves()).isZero();
  }

  @Test
  void aGridThatHasNoContractStillHandsItsJobsOver() throws IOException {
    assertThat(BrokerRuns.run(scenario("", "")).values())
        .allMatch(job -> job.getState() == JobState.DONE && job.getStartMs() < Times.HOUR);
  }

  @Test
  void aContractThatRunsTheOtherWayGivesThemNoSlots() throws IOException {
    assertThat(BrokerRuns.run(scenario("peering: [{borrower: b, lender: a}]", "")).values())
        .hasSize(4)
        .allMatch(job -> job.getState() == JobState.REFUSED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{borrower: a, lender: b}", "{borrower: b, lender: a}"})
  void theAuditorCatchesABrokerThatPassesByItsContracts(String contract) throws IOException {
    Model sound =
        Simulation.of(SampleScenarios.read(scenario("peering: [" + contract + "]", ""))).model();
    Auditor auditor = new Auditor();
    new Engine(forgettingContracts(sound), auditor).run();

    assertThat(auditor.violations())
        .hasSize(4)
        .allMatch(found -> found.invariant() == Invariant.CONTRACTS);
    assertThat(auditor.violations().get(0).detail())
        .contains("j-1 is a job of a, but runs as a request of b");
  }

  private static Model forgettingContracts(Model sound) {
    return new ForwardingModel(sound) {
      @Override
      public Iterator<Feed> feed(Address address) {
        List<Feed> feeds = SampleScenarios.feed(sound, address);
        feeds.replaceAll(
            feed ->
                feed.payload() instanceof BrokerConfig config
                    ? new Feed(
                        feed.atMs(), config.toBuilder().clearBorrows().clearBorrowers().build())
                    : feed);
        return feeds.iterator();
      }
    };
  }
}
