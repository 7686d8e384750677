package org.intergrid.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.policy.AdmissionPolicy;
import org.intergrid.protocol.policy.EndedWork;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.RecentUsage;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a gateway's policy is shown and told. */
class GatewayObservationTest {
  /** Writes down what it sees at each start and end. */
  private static final class Diarist implements AdmissionPolicy {
    private final transient List<String> lines;
    private PolicyContext context;
    private RecentUsage usage;

    Diarist(List<String> lines) {
      this.lines = lines;
    }

    @Override
    public String name() {
      return "diarist";
    }

    @Override
    public String summary() {
      return "Admits all.";
    }

    @Override
    public Policy<AdmissionPolicy> forComponent() {
      return new Diarist(lines);
    }

    @Override
    public void attach(PolicyContext attached) {
      context = attached;
      usage = attached.usage(10_000 * Times.DAY);
    }

    @Override
    public String refusal(Applicant applicant) {
      return null;
    }

    @Override
    public void onStart(Work work) {
      note(
          "starts %s via %s from '%s' after %dh, quoted %dh"
              .formatted(
                  work.id(),
                  work.via(),
                  work.lender(),
                  hours(work.waitMs()),
                  hours(work.promisedMs() - work.submitMs())));
    }

    @Override
    public void onEnd(EndedWork ended) {
      note(
          "%s %s after %dh, ann used %d"
              .formatted(
                  ended.work().id(),
                  ended.ending(),
                  hours(ended.runMs()),
                  hours(usage.of("a", "ann"))));
    }

    private void note(String what) {
      lines.add(
          "%s: %s; %d slots, running %s, waiting %s, owed %s"
              .formatted(
                  context.name(),
                  what,
                  context.slots(),
                  context.running().stream().map(Work::id).toList(),
                  context.waiting().stream().map(WaitingWork::id).toList(),
                  context.balances().stream()
                      .map(balance -> balance.peer() + " " + hours(balance.debtSlotMs()))
                      .toList()));
    }

    private static long hours(double ms) {
      return Math.round(ms / Times.HOUR);
    }
  }

  @Test
  void bothGatewaysSeeALoanWaitStartAndEnd(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("s.yaml"),
            """
        admission: diarist
        grids:
          - {name: a}
          - {name: b, sites: [{name: s, slots: 8, boot-time: 1m, provisioning: {policy: fixed-share, share: 100%}}]}
        peering: [{between: [a, b]}]
        script:
          - {at: 0s, request: {name: first, grid: b, slots: 8, duration: 9h, run-time: 2h}}
          - {at: 2m, request: {name: x, grid: a, user: ann, slots: 4, duration: 3h}}
        """);
    List<String> lines = new ArrayList<>();
    Simulation.of(ScenarioBuilder.fromFile(file).policy(new Diarist(lines)).build()).run();
    assertThat(lines)
        .containsExactlyInAnyOrder(
            "b: starts first via b from '' after 0h, quoted 0h; 8 slots, running [first], waiting [], owed [a 0]",
            "b: first COMPLETED after 2h, ann used 0; 8 slots, running [], waiting [x], owed [a 0]",
            "a: starts x via a from 'b' after 2h, quoted 9h; 0 slots, running [x], waiting [], owed [b 0]",
            "b: starts x via a from '' after 2h, quoted 9h; 8 slots, running [x], waiting [], owed [a 0]",
            "b: x COMPLETED after 3h, ann used 12; 8 slots, running [], waiting [], owed [a 12]",
            "a: x COMPLETED after 3h, ann used 12; 0 slots, running [], waiting [], owed [b -12]");
  }
}
