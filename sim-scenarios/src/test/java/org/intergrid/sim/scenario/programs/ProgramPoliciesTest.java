package org.intergrid.sim.scenario.programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.policy.Choice;
import org.intergrid.protocol.policy.PeerSelection;
import org.intergrid.sim.results.events.JobEnd;
import org.intergrid.sim.results.events.RunListener;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.intergrid.sim.torture.Torture;
import org.intergrid.sim.torture.Verdict;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.PublicData;
import org.intergrid.testing.Python;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs decide as the Java policies do that they imitate. */
@Tag("slow")
class ProgramPoliciesTest {
  private static final String BUSY_SITES =
      """
      grids:
        - name: g
          workload: {model: poisson, jobs: 20, load: 0.5, slots: 8}
          sites:
            - {name: s, count: 2, slots: 16, workload: {model: lublin, jobs: 80, load: 1.2, users: 4}}
      """;

  private static final String FEDERATION =
      """
      grids:
        - name: g
          count: 3
          workload: {model: poisson, jobs: 40, load: 1.1, slots: 4}
          sites: [{name: s, count: 2, slots: 8}]
      peering: [{topology: mesh}]
      """;

  @TempDir Path folder;
  private PythonPolicies python;

  @BeforeEach
  void prepare() {
    python = new PythonPolicies(folder);
  }

  private static Scenario scenario(String yaml, String set, PolicyProgram... programs) {
    return ScenarioBuilder.fromText(yaml).set(set).programs(List.of(programs)).build();
  }

  private static List<JobEnd> ends(Scenario scenario) {
    List<JobEnd> ends = new ArrayList<>();
    Simulation simulation =
        Simulation.of(scenario)
            .withListener(
                new RunListener() {
                  @Override
                  public void onJobEnd(JobEnd end) {
                    ends.add(end);
                  }
                });
    assertThat(simulation.warnings()).noneMatch(line -> line.contains("fields"));
    assertThat(simulation.run().problems()).isEmpty();
    assertThat(ends).isNotEmpty();
    return ends;
  }

  private static PolicyProgram easy() {
    return PolicyProgram.of(
        Python.command(), Checkout.ROOT.resolve("examples/programs/easy.py").toString());
  }

  @ParameterizedTest
  @CsvSource({"easy, python-easy", "fcfs, '{policy: python-easy, depth: 0}'"})
  void theExampleSchedulesAsTheBuiltInDoes(String builtIn, String program) {
    String key = "grids.*.sites.*.scheduler=";
    assertThat(ends(scenario(BUSY_SITES, key + program, easy())))
        .isEqualTo(ends(scenario(BUSY_SITES, key + builtIn)))
        .isNotEqualTo(ends(scenario(BUSY_SITES, key + "conservative")));
  }

  @Test
  void andSoOnARealLog() {
    String yaml =
        """
        until: 60d
        grids: [{name: kth, sites: [{name: sp2, slots: 100, provisioning: none, workload: {trace: '%s'}}]}]
        """
            .formatted(PublicData.file("reference/kth-clean.swf"));
    String key = "grids.*.sites.*.scheduler=";
    assertThat(ends(scenario(yaml, key + "python-easy", easy())))
        .hasSizeGreaterThan(2000)
        .isEqualTo(ends(scenario(yaml, key + "easy")));
  }

  @Test
  void reservationsAreMadeMovedAndWithdrawn() throws IOException {
    PolicyProgram program =
        python.write(
            "scheduler",
            "queue_limit=1",
            """
            [job] = call["queue"]
            if job["reserved_ms"] is not None:
                return {}
            times = (call["free"][-1][0] + 5000, None, call["free"][-1][0] + 1000)
            return {"actions": [{"reserve": job["id"], "at_ms": at} for at in times]}
            """);
    String yaml =
        "grids: [{name: g, sites: [{name: s, slots: 4, provisioning: none, workload: {model: poisson, jobs: 1, load: 1}}]}]";

    assertThat(ends(scenario(yaml, "grids.*.sites.*.scheduler=my-scheduler", program)))
        .extracting(JobEnd::waitMs)
        .containsExactly(1000L);
  }

  @Test
  void aQueueOrderSeesUsageAndItsParameters() throws IOException {
    PolicyProgram program =
        python.write(
            "queue-order",
            """
            basis="user", usage=["half-life"], parameters=[
              dict(name="half-life", type="duration", default="7d"), dict(name="shares", type="numbers")]""",
            """
            work = call["work"]
            used = call["usage"]["half-life"].get(work["grid"], {}).get(work["user"], 0)
            return {"rank": used / call["parameters"]["shares"].get(work["user"], 1)}
            """);
    String set = "grids.*.sites.*.queue-order={policy: %s, half-life: 2h, shares: {user-1: 9}}";

    assertThat(ends(scenario(BUSY_SITES, set.formatted("my-queue-order"), program)))
        .isEqualTo(ends(scenario(BUSY_SITES, set.formatted("fair-share"))))
        .isNotEqualTo(ends(scenario(BUSY_SITES, "seed=1")));
  }

  /** The last of the lenders is asked, and the choice goes by the seeded number. */
  private static final class Drawing implements PeerSelection {
    @Override
    public String name() {
      return "drawing";
    }

    @Override
    public String summary() {
      return "";
    }

    @Override
    public List<String> whomToAsk(List<String> lenders, Choice choice) {
      return lenders.subList(lenders.size() - 1, lenders.size());
    }

    @Override
    public Candidate choose(List<Candidate> candidates, Choice choice) {
      return candidates.get((int) (choice.random().getAsDouble() * candidates.size()));
    }
  }

  @Test
  void selectionsGetTheSameCandidatesAndNumbers() throws IOException {
    String choose = "return {'choice': int(call['random'] * len(call['candidates']))}";
    PolicyProgram sites = python.write("site-selection", "", choose);
    PolicyProgram peers =
        python.write(
            "peer-selection",
            "calls=['ask'], sees=['balances', 'running', 'waiting']",
            "if call['call'] == 'ask': return {'lenders': call['lenders'][-1:]}\n" + choose);
    ScenarioBuilder inJava =
        ScenarioBuilder.fromText(FEDERATION + "site-selection: random").policy(new Drawing());

    assertThat(
            ends(
                scenario(
                    FEDERATION + "site-selection: my-site-selection",
                    "peer-selection=my-peer-selection",
                    sites,
                    peers)))
        .isEqualTo(ends(inJava.set("peer-selection=drawing").build()))
        .isNotEqualTo(ends(scenario(FEDERATION, "site-selection=random")));
  }

  /** It keeps its own list of what runs, and crashes if that is ever not the site's. */
  private PolicyProgram bookkeeper() throws IOException {
    return python.write(
        "scheduler",
        "sees=['running'], calls=['start', 'end']",
        """
        memory, writes, actions = call["memory"], {}, []
        assert memory.setdefault("site", call["component"]["name"]) == call["component"]["name"]
        if call["call"] == "start":
            writes[call["work"]["id"]] = [call["work"]["start_ms"], {"é": call["random"]}]
        elif call["call"] == "end":
            assert memory[call["work"]["id"]][0] == call["work"]["start_ms"] <= call["end_ms"]
            assert call["ending"] == "completed"
            writes[call["work"]["id"]] = None
        elif not call["running"]:
            actions = [{"start": call["queue"][int(call["random"] * call["queue_length"])]["id"]}]
        held = {key for key, value in {**memory, **writes}.items() if value and key != "site"}
        assert held == {work["id"] for work in call["running"]}
        return {"remember": {"site": memory["site"], **writes}, **({"actions": actions} if actions else {})}
        """);
  }

  private static String sites(int count, int jobs) {
    return "grids: [{name: g, sites: [{name: s, count: %d, slots: 4, provisioning: none, workload: {model: poisson, jobs: %d, load: 2}}]}]"
        .formatted(count, jobs);
  }

  @Test
  void itsMemorySurvivesRestarts() throws IOException {
    Verdict verdict =
        Torture.trial(
            scenario(sites(2, 40), "grids.*.sites.*.scheduler=my-scheduler", bookkeeper()));

    assertThat(verdict.finding()).isNull();
    assertThat(verdict.restarts()).isPositive();
    python.assertNoProcessIsLeft();
  }

  @Test
  void hundredsOfSitesShareAFewProcessesAndNoMemory() throws IOException {
    assertThat(
            ends(scenario(sites(200, 2), "grids.*.sites.*.scheduler=my-scheduler", bookkeeper())))
        .hasSize(400);

    assertThat(python.pids()).hasSizeLessThan(10);
    python.assertNoProcessIsLeft();
  }

  @Test
  void whatItPrintsOnStandardErrorIsShownOnceIfAskedFor() throws IOException {
    PolicyProgram program =
        python.write(
            "queue-order",
            "",
            "print('a note on call', call['id'], file=sys.stderr)\nreturn {'rank': 0}");
    ByteArrayOutputStream shown = new ByteArrayOutputStream();
    PrintStream before = System.err;
    System.setErr(new PrintStream(shown, true, StandardCharsets.UTF_8));
    try {
      for (boolean asked : List.of(false, true)) {
        ends(
            scenario(
                sites(1, 20),
                "grids.*.sites.*.queue-order=my-queue-order",
                program.withStderrShown(asked)));
      }
    } finally {
      System.setErr(before);
    }
    assertThat(
            shown
                .toString(StandardCharsets.UTF_8)
                .lines()
                .filter(line -> line.startsWith("a note")))
        .startsWith("a note on call 1", "a note on call 2", "a note on call 3")
        .doesNotHaveDuplicates();
  }
}
