package org.intergrid.sim.scenario.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class ProgramFailuresTest {
  private static final String SCENARIO =
      """
      grids:
        - name: g
          sites:
            - name: s
              count: 2
              slots: 4
              provisioning: none
              scheduler: my-scheduler
              workload: {model: poisson, jobs: 40, load: 3}
      """;

  private static final String ONE_AT_A_TIME =
      """
      head = call["queue"][0]
      actions = [{"start": head["id"]}] if call["free"][0][1] == 4 else []
      """;

  @TempDir Path folder;
  private PythonPolicies python;

  @BeforeEach
  void prepare() {
    python = new PythonPolicies(folder);
  }

  private static Simulation simulation(PolicyProgram program) {
    return Simulation.of(ScenarioBuilder.fromText(SCENARIO).programs(List.of(program)).build());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          return 1 / 0                                  | exited with status 1
          os.kill(os.getpid(), 9)                       | exited with status 137
          sys.exit(0)                                   | exited with status 0
          print("thinking"); return {}                  | printed 'thinking', which is not JSON
          print(call["now_ms"]); return {}              | which is not a JSON object
          print({}); return {}                          | does not have the call's "id": 1
          print(); return {}                            | printed an empty line
          print("{1", end=""); sys.exit(0)              | gave no answer, only '{1' with no newline
          return {"actions": [{"start": id, "on": {}}]} | but its call had none
          os.write(1, b"\\xff\\n"); return {}           | not UTF-8
          while True: print("x" * 9999, end="")         | a line of over 8 MiB
          return {"start": []}                          | the unknown field 'start'
          return {"actions": ["a"]}                     | must be a list of objects
          return {"actions": [{"start": "nobody"}]}     | named the job 'nobody', which is not in the queue
          return {"actions": [{"start": id}] * 2}       | which it had just started
          return {"actions": [{"start": id}]}           | which does not fit: it needs
          return {"actions": [{"reserve": id}]}         | write {"start": ID} or
          return {"actions": [{"reserve": id, "at_ms": -1}]}     | gave '-1' for "at_ms"
          return {"actions": [{"reserve": id, "at_ms": 10**9}]}  | reserved for
          return {"remember": {"x": float("nan")}}      | which is not JSON
          """)
  void aCrashOrABadAnswerStopsTheRunWithItsCause(String statement, String cause)
      throws IOException {
    String body = "id = call['queue'][-1]['id']\nprint('my note', file=sys.stderr)\n" + statement;
    Simulation simulation = simulation(python.write("scheduler", "", body));

    assertThatThrownBy(simulation::run)
        .isInstanceOf(CouldNotFinish.class)
        .hasMessageContainingAll(
            "'my-scheduler'",
            "the call 'schedule' of g/s-",
            cause,
            "standard error ends:\n  my note");
    python.assertNoProcessIsLeft();
  }

  @Test
  void aHangIsEndedWithAllThatItStarted() throws IOException {
    PolicyProgram program =
        python.write(
            "scheduler",
            "",
            """
            note(subprocess.Popen([sys.executable, "-c", "import signal; signal.pause()"]).pid)
            for n in range(50000): print("line", n, file=sys.stderr)
            print("{", end="", flush=True)
            threading.Event().wait()
            """);
    Simulation simulation = simulation(program.withTimeout(Duration.ofSeconds(5)));

    assertThatThrownBy(simulation::run)
        .isInstanceOf(CouldNotFinish.class)
        .hasMessageContaining("gave no answer within 5s, only '{' with no newline")
        .hasMessageEndingWith("line 49998\n  line 49999")
        .message()
        .hasLineCount(22);
    assertThat(python.pids()).hasSize(3);
    python.assertNoProcessIsLeft();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kept["calls"] = value = kept.get("calls", 0) + 1        | answered
          value = kept.setdefault("site", call["component"]["name"]) | answered
          value = random.random()                                 | answered
          kept[call["id"]] = value = call["id"] == 1 or kept[call["id"] - 1] | KeyError
          """)
  void stateOfItsOwnIsFoundOut(String statement, String detail) throws IOException {
    String body =
        ONE_AT_A_TIME + statement + "\nreturn {'actions': actions, 'remember': {'x': value}}";
    Simulation simulation = simulation(python.write("scheduler", "", body));

    assertThatThrownBy(simulation::run)
        .isInstanceOf(CouldNotFinish.class)
        .hasMessageContainingAll("a second process", "must follow from its call alone", detail);
    python.assertNoProcessIsLeft();
  }

  @Test
  void onANodeAKilledProcessIsReplacedOnceAndACrashIsNotRetried() throws IOException {
    Path marker = Files.createFile(folder.resolve("marker"));
    String body =
        """
        if call["call"] == "crash":
            sys.exit(1)
        if call["call"] == "die" or os.path.exists(r"%s") and not os.remove(r"%1$s"):
            os.kill(os.getpid(), 15)
        return {"rank": 7}
        """;
    ProgramCaller caller =
        ProgramCaller.declare(python.write("queue-order", "", body.formatted(marker)));
    Function<String, Double> ask =
        name ->
            caller.ask(new CallWriter(name).finish(), answer -> answer.number("rank"), () -> name);

    assertThat(ask.apply("rank")).isEqualTo(7);
    assertThat(python.pids()).hasSize(3);
    assertThatThrownBy(() -> ask.apply("die")).hasMessageContaining("status 143");
    assertThatThrownBy(() -> ask.apply("crash")).hasMessageContaining("status 1 ");
    assertThat(python.pids()).hasSize(5);
    python.assertNoProcessIsLeft();
  }

  @Test
  void aCrashIsNotTakenForAHangWhileAWorkerHoldsTheOutputOpen() throws IOException {
    String body =
        """
        if call["id"] == 1:
            note(subprocess.Popen([sys.executable, "-c", "import signal; signal.pause()"]).pid)
            return {}
        sys.exit(7)
        """;
    assertThatThrownBy(simulation(python.write("scheduler", "", body))::run)
        .isInstanceOf(CouldNotFinish.class)
        .hasMessageContaining("exited with status 7");
    assertThat(python.pids()).hasSize(3);
    python.assertNoProcessIsLeft();
  }

  @ParameterizedTest
  @CsvSource({
    "none, a policy may have left it waiting",
    "estimates, is idle",
    "partitions, is idle",
    "'{policy: fixed-share, share: 50%}', is idle"
  })
  void aSchedulerThatStartsNothingStopsTheRun(String provisioning, String cause)
      throws IOException {
    Scenario scenario =
        ScenarioBuilder.fromText(
                SCENARIO.replace("jobs: 40", "jobs: 1, slots: 1").replace("count: 2", "count: 1"))
            .set("grids.*.sites.*.provisioning=" + provisioning)
            .programs(List.of(python.write("scheduler", "", "return {}")))
            .build();
    assertThatThrownBy(Simulation.of(scenario)::run)
        .isInstanceOf(CouldNotFinish.class)
        .hasMessageContainingAll("the run is stuck", "g/s", cause);
  }

  @Test
  void theMemoryKeepsItsLimits() throws IOException {
    Simulation simulation =
        simulation(python.write("scheduler", "", "return {'remember': {'x': 'y' * 9000}}"));

    assertThatThrownBy(simulation::run)
        .isInstanceOf(CouldNotFinish.class)
        .hasMessageContaining("cannot write 'x'");
    python.assertNoProcessIsLeft();
  }

  @Test
  void anEditIsNotTakenUpHalfWayThroughASweep() throws IOException {
    String body = ONE_AT_A_TIME + "return {'actions': actions}";
    Simulation simulation = simulation(python.write("scheduler", "", body));
    assertThat(simulation.run().problems()).isEmpty();

    Simulation edited = simulation(python.write("scheduler", "", body + " # edited"));

    assertThatThrownBy(simulation::run).hasMessageContaining("has changed since the command began");
    assertThat(edited.fingerprint()).isNotEqualTo(simulation.fingerprint());
  }

  @Test
  void mistakesInTheScenarioOrTheCommandAreBadInput() throws IOException {
    PolicyProgram program =
        python.write("scheduler", "parameters=[dict(name='age', type='duration')]", "return {}");
    Function<String, ScenarioBuilder> withAge =
        age ->
            ScenarioBuilder.fromText(
                SCENARIO.replace("my-scheduler", "{policy: my-scheduler, age: " + age + "}"));

    assertThatThrownBy(withAge.apply("soon").programs(List.of(program))::build)
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith("scenario.yaml:8: scheduler my-scheduler: age:");
    assertThatThrownBy(withAge.apply("1h")::build)
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("no policy is named 'my-scheduler'");
    assertThatThrownBy(withAge.apply("1h").programs(List.of(program, program))::build)
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("and so is another scheduler");
    assertThatThrownBy(
            () -> simulation(PolicyProgram.of(folder.resolve("scheduler.py").toString())))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("cannot be started", "name its interpreter");
  }
}
