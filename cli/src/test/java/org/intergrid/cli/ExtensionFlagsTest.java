package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.intergrid.testing.Python;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Policy programs and plug-ins' listeners, in each command that takes them. */
@Tag("slow")
class ExtensionFlagsTest {
  private static final Path SCENARIO = ExampleExtensions.SCENARIO;

  @TempDir Path folder;

  private static Invocation withPrograms(Object... arguments) {
    return Invocation.of(
        Stream.concat(Stream.of(arguments), ExampleExtensions.programs().stream()).toArray());
  }

  @Test
  void aSweepGivesWhatARunDoesAndPutsCustomMetricsLast() throws IOException {
    Path jar = ExampleExtensions.listenerJar(folder);
    Path run = folder.resolve("run");
    Path sweep = folder.resolve("sweep");
    Object[] sweeping = {
      "sweep",
      SCENARIO,
      "--plugin",
      jar,
      "--alternative=easy",
      "--seeds=2",
      "--threads=1",
      "--resume",
      "--out",
      sweep
    };

    assertThat(
            withPrograms("run", SCENARIO, "--plugin", jar, "--seed=2", "--out", run)
                .succeeded()
                .out())
        .containsPattern("long_waits +[1-9]");
    assertThat(withPrograms(sweeping).succeeded().out()).contains("long_waits");

    JsonNode summary = JsonMapper.shared().readTree(run.resolve("summary.json"));
    List<String> rows = Files.readAllLines(sweep.resolve("runs.csv"));
    assertThat(rows.get(0))
        .contains(",violated_permissions,status,problem,")
        .endsWith(",custom_long_waits,custom_moves");
    assertThat(rows)
        .filteredOn(row -> row.startsWith("easy,2,all,"))
        .singleElement()
        .asString()
        .contains("," + summary.at("/metrics/mean_wait") + ",")
        .contains(",ok,,")
        .endsWith(
            ",%s,%s"
                .formatted(
                    summary.at("/custom_metrics/all/long_waits"),
                    summary.at("/custom_metrics/all/moves")));
    assertThat(Files.readAllLines(sweep.resolve("points.csv")).get(0))
        .endsWith(",custom_moves_diff_high");
    assertThat(withPrograms(sweeping).succeeded().out()).contains("kept from before: 2");
    assertThat(Files.readAllLines(sweep.resolve("runs.csv"))).isEqualTo(rows);
  }

  @Test
  void onlyTheCommandLineEnablesAProgram() {
    Invocation without = Invocation.of("run", SCENARIO, "--out", folder);
    assertThat(without.status()).isEqualTo(2);
    assertThat(without.err()).contains("no policy is named");

    withPrograms("run", SCENARIO, "--out", folder).succeeded();

    assertThat(Invocation.of("explain", folder, "campus#9").out())
        .contains("easy.py", "with --policy-program");
    assertThat(withPrograms("explain", folder, "campus#9").succeeded().out())
        .contains("records it as completed");
  }

  @Test
  void policiesListsThemAndTortureDrawsOnThem() throws IOException {
    assertThat(withPrograms("policies").succeeded().out()).contains("python-easy", "patience: 10m");
    withPrograms("torture", "--seeds=4", "--out", folder).succeeded();

    Invocation found =
        Invocation.of("torture", "--seeds=16", "--out", folder, "--policy-program", crashing());
    assertThat(found.status()).isEqualTo(1);
    assertThat(found.out()).contains("out of ideas", "--policy-program 'python3 ");
  }

  private String crashing() throws IOException {
    String text =
        Files.readString(SCENARIO.resolveSibling("easy.py"))
            .replace("else schedule(request)", "else sys.exit('out of ideas')");
    return Python.command()
        + " \""
        + Files.writeString(folder.resolve("my policy.py"), text)
        + "\"";
  }

  @ParameterizedTest
  @CsvSource({"run, --seed=1", "sweep, --seeds=1"})
  void aCrashIsExitThreeWithTheCause(String command, String flag) throws IOException {
    Invocation crashed =
        Invocation.of(
            command,
            SCENARIO,
            flag,
            "--set=peer-selection=earliest",
            "--policy-program",
            crashing(),
            "--out",
            folder.resolve("out"));

    assertThat(crashed.status()).isEqualTo(3);
    assertThat(crashed.err())
        .contains("'python-easy'", "exited with status 1", "out of ideas")
        .doesNotContain("Exception");
  }

  @ParameterizedTest
  @CsvSource({
    "' ', --policy-check=1, give a command",
    "./no-such-policy, --policy-check=1, cannot be started",
    "x, --policy-check=0, --policy-check: must be at least 1",
    "x, --policy-timeout=0s, --policy-timeout: must be longer",
    "x, --policy-timeout=soon, --policy-timeout:"
  })
  void badFlagsAreExitTwo(String command, String flag, String message) {
    Invocation refused = Invocation.of("policies", "--policy-program", command, flag);

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains(message);
  }
}
