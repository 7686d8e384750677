package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.DeadLinks;
import org.intergrid.testing.ShellBlocks;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

/** The release archive, unpacked under a path with spaces and used as the manual says. */
class ReleaseIT {
  private static final Path JDK_BIN = Path.of(System.getProperty("java.home"), "bin");
  private static final String POLICY_GUIDE = "docs/guides/writing-policies.md";

  @TempDir static Path folder;
  private static Path home;
  private static Path launcher;

  @BeforeAll
  static void unpack() throws IOException {
    String release = System.getProperty("intergrid.release");
    assumeTrue(release != null, "a build with -Dquick makes no release archive");
    Path archive = Checkout.ROOT.resolve("cli/target/" + release + ".tar.gz");
    Path place = Files.createDirectory(folder.resolve("my tools"));
    Invocation.ofProgram(place, Map.of(), "tar", "xzf", archive).succeeded();
    home = place.resolve(release);
    launcher = home.resolve("bin/intergrid");
    Files.writeString(folder.resolve("first.yaml"), run(launcher, "init").out());
  }

  private static Invocation run(Object... command) {
    return Invocation.ofProgram(folder, Map.of(), command).succeeded();
  }

  private static void assertSameRows(String one, String other) {
    for (String file : List.of("jobs.csv", "leases.csv")) {
      assertThat(folder.resolve(one).resolve(file))
          .hasSameBinaryContentAs(folder.resolve(other).resolve(file));
    }
  }

  @Test
  void holdsTheNoticesTheManualAndCompletion() {
    assertThat(home.resolve("THIRD-PARTY.txt")).content().contains("picocli", "akka-actor");
    assertThat(
            List.of(
                "LICENSE",
                "NOTICE",
                "systemd/intergrid.service",
                "systemd/intergrid-agent.service",
                "docs/reference/scenarios.md",
                "schema/scenario.schema.json"))
        .allSatisfy(name -> assertThat(home.resolve(name)).isNotEmptyFile());
    String complete =
        "source \"$1\"; COMP_WORDS=(intergrid run --alt); COMP_CWORD=2;"
            + " COMP_LINE='intergrid run --alt'; _complete_intergrid; echo \"${COMPREPLY[@]}\"";
    assertThat(run("bash", "-c", complete, "-", home.resolve("completion/intergrid.bash")).out())
        .contains("--alternative");
  }

  private static List<Path> files(String glob) throws IOException {
    PathMatcher wanted = home.getFileSystem().getPathMatcher("glob:" + glob);
    try (Stream<Path> all = Files.walk(home)) {
      return all.filter(file -> wanted.matches(home.relativize(file))).toList();
    }
  }

  @Test
  void everyLinkOfTheManualAndTheJavadocLeadsSomewhere() throws IOException {
    DeadLinks dead = new DeadLinks();
    List<Path> pages = files("{**.md,docs/**.html}");

    assertThat(pages)
        .contains(home.resolve("README.md"), home.resolve("docs/javadoc/index.html"))
        .allSatisfy(page -> assertThat(dead.in(page)).isEmpty());
  }

  @Test
  void noPageAsksForWhatOnlyACheckoutHas() throws IOException {
    Pattern ofACheckout =
        Pattern.compile(".*(\\bmvnw?\\b|\\./intergrid\\b|cli/target|<!-- (/?checkout|release)).*");

    assertThat(files("**.md"))
        .isNotEmpty()
        .allSatisfy(
            page ->
                assertThat(Files.readAllLines(page))
                    .filteredOn(ofACheckout.asMatchPredicate())
                    .isEmpty());
    assertThat(home.resolve("README.md")).content().contains("bin/intergrid run");
    assertThat(home.resolve("docs/guides/operations.md"))
        .content()
        .contains("/systemd/intergrid.service)");
  }

  @Test
  void theJavadocHasThePublicApiAndNoMore() {
    Path javadoc = home.resolve("docs/javadoc/org/intergrid");

    assertThat(home.resolve(POLICY_GUIDE)).content().contains("javadoc/index.html");
    assertThat(javadoc.resolve("protocol/policy/LocalScheduler.html"))
        .content()
        .contains("id=\"onChange(");
    assertThat(javadoc.resolve("server/client/DveClient.html")).exists();
    assertThat(javadoc.resolve("gateway")).doesNotExist();
    assertThat(javadoc.resolve("sim/scenario/Simulation.html"))
        .content()
        .contains("id=\"run(")
        .doesNotContain("InternalApi");
  }

  @Test
  void theJarsAreThoseOnTheClassPathAndHaveAllThatInterGridNames() throws IOException {
    Path command = home.resolve("lib/intergrid-cli.jar");
    try (JarFile jar = new JarFile(command.toFile())) {
      String classPath = jar.getManifest().getMainAttributes().getValue("Class-Path");
      assertThat(Stream.of((classPath + " intergrid-cli.jar").split(" ")))
          .map(name -> command.resolveSibling(name).normalize())
          .containsExactlyInAnyOrderElementsOf(files("lib/*.jar"));
    }
    List<Object> jdeps =
        new ArrayList<>(List.of(JDK_BIN.resolve("jdeps"), "-J-XX:TieredStopAtLevel=1"));
    jdeps.addAll(
        List.of("--multi-release", 17, "-verbose:package", "-cp", home.resolve("lib") + "/*"));
    jdeps.addAll(files("lib/intergrid-*.jar"));

    assertThat(run(jdeps.toArray()).out().lines())
        .anyMatch(line -> line.endsWith("picocli.jar"))
        .filteredOn(line -> line.endsWith("not found"))
        .isEmpty();
  }

  /** Runs those of a page's shell blocks that hold some text, in the archive's own folder. */
  private static Invocation follow(String page, String text) throws IOException {
    String script =
        ShellBlocks.in(Files.readString(home.resolve(page))).stream()
            .filter(block -> block.contains(text))
            .collect(Collectors.joining());
    String path =
        String.join(
            ":", launcher.getParent().toString(), JDK_BIN.toString(), System.getenv("PATH"));
    return Invocation.ofProgram(
            home, Map.of("PATH", path), "bash", "-eo", "pipefail", "-xc", script)
        .succeeded();
  }

  @Test
  @Tag("slow")
  void theTutorialWorksAsItIsWritten() throws IOException {
    assertThat(follow("docs/tutorial.md", "").out()).contains("Audit: clean");
  }

  @Test
  @Tag("slow")
  void theGuideBuildsAndRunsThePlugins() throws IOException {
    assertThat(follow(POLICY_GUIDE, "javac").out()).contains("Audit: clean");
  }

  @Test
  @Tag("slow")
  void aLoadRunEndsClean() {
    Path scenario = home.resolve("examples/load.yaml");
    Invocation load =
        run(
            launcher,
            "load",
            scenario,
            "--set",
            "grids.*.count=3",
            "--set",
            "grids.*.workload.jobs=10",
            "--speed",
            400,
            "--out",
            "load");

    assertThat(load.out()).contains("Audit: clean");
    assertThat(folder.resolve("load/jobs.csv")).content().hasLineCount(1 + 3 * (10 + 10 * 4));
    assertThat(folder.resolve("load/report.html")).content().contains("Apache Software Foundation");
  }

  @Test
  @Tag("slow")
  void runsInitsScenarioInOneProcessAndOnTwoNodes() {
    assertThat(run(launcher, "run", "first.yaml", "--out", "one").err()).isEmpty();
    run(launcher, "run", "first.yaml", "--out", "two", "--nodes", 2);

    assertSameRows("one", "two");
  }

  @Test
  @Tag("slow")
  void thePluginExampleShortensWaitsAndWorksOnNodes() throws IOException {
    Path example = home.resolve("examples/plugin");
    Path scenario = example.resolve("scenario.yaml");
    compile(example.resolve("ShortestFirst.java"));
    run(JDK_BIN.resolve("jar"), "cf", "my policy.jar", "-C", "classes", ".");
    String plugin = "--plugin=my policy.jar";

    assertThat(run(launcher, "policies", plugin).out()).contains("shortest-first", "patience: 1d");
    run(launcher, "run", scenario, plugin, "--out", "shortest");
    run(launcher, "run", scenario, "--alternative", "fcfs", "--out", "fcfs");
    run(launcher, "run", scenario, plugin, "--out", "nodes", "--nodes", 2);

    assertThat(meanWait("shortest")).isLessThan(0.8 * meanWait("fcfs"));
    assertSameRows("shortest", "nodes");
  }

  private static void compile(Path source) {
    run(
        JDK_BIN.resolve("javac"),
        "-cp",
        home.resolve("lib/intergrid-cli.jar"),
        "-d",
        "classes",
        source);
  }

  private static double meanWait(String results) throws IOException {
    String summary = Files.readString(folder.resolve(results).resolve("summary.json"));
    return JsonMapper.shared().readTree(summary).at("/metrics/mean_wait").asDouble();
  }

  @Test
  @Tag("slow")
  void theJavaExampleShowsWaitsFallingAsMoreIsLent() {
    Path source = home.resolve("examples/java/Lending.java");
    List<Long> waits =
        run(JDK_BIN.resolve("java"), "-cp", home.resolve("lib/intergrid-cli.jar"), source)
            .out()
            .lines()
            .map(line -> Long.valueOf(line.split(" ")[4]))
            .toList();

    assertThat(waits)
        .hasSize(3)
        .doesNotHaveDuplicates()
        .isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void accentsSurviveAnAsciiLocale() {
    // The shell makes the bytes, because this JVM's own locale may be ASCII.
    String script =
        "n=$(printf 'Z\\303\\274rich'); cp first.yaml \"$n.yaml\";"
            + " \"$1\" check \"$n.yaml\" --set \"name=$n\"; status=$?; rm \"$n.yaml\"; exit $status";

    assertThat(
            Invocation.ofProgram(folder, Map.of("LC_ALL", "C"), "sh", "-c", script, "-", launcher)
                .succeeded()
                .out())
        .startsWith("Zürich is valid");
  }

  @Test
  @Tag("slow")
  void runningOutOfMemoryExitsWithThree() throws IOException {
    Files.writeString(
        folder.resolve("huge.yaml"),
        "grids: [{name: g, count: 1000, sites: [{name: s, count: 200, slots: 1}]}]");
    Invocation run =
        Invocation.ofProgram(folder, Map.of("JAVA_OPTS", "-Xmx24m"), launcher, "run", "huge.yaml");

    assertThat(run.status()).isEqualTo(3);
    assertThat(run.err()).startsWith("out of memory").hasLineCount(1);
  }

  static Stream<Arguments> excesses() {
    StringBuilder bomb = new StringBuilder("a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n");
    for (int i = 1; i < 12; i++) {
      bomb.append("a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ", ").repeat(10)));
    }
    String grids = "grids: [{name: g, count: %d, sites: [{name: s, count: %d, slots: 1}]}]\n";
    return Stream.of(
        Arguments.of("16 MiB", "# a comment\n".repeat(1_500_000)),
        Arguments.of("characters a line", "name: " + "x".repeat(2_000_001)),
        Arguments.of("50 levels", "grids: " + "[".repeat(1_000_000)),
        Arguments.of("keys and values", bomb.toString()),
        Arguments.of("keys and values", "grids:\n" + "- a: b\n".repeat(2_000_000)),
        Arguments.of("limit of 50,000", grids.formatted(2_000_000_000, 1)),
        Arguments.of("limit of 200,000", grids.formatted(50_000, 200_000)),
        Arguments.of(
            "limit of 500,000", grids.formatted(50_000, 1) + "peering: [{topology: mesh}]"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("excesses")
  @Tag("slow")
  void refusesAScenarioBeyondALimitInASmallHeap(String limit, String yaml) throws IOException {
    Files.writeString(folder.resolve("excess.yaml"), yaml);
    Invocation check =
        Invocation.ofProgram(
            folder, Map.of("JAVA_OPTS", "-Xmx256m"), launcher, "check", "excess.yaml");

    assertThat(check.err()).startsWith("excess.yaml:").contains(limit).hasLineCount(1);
    assertThat(check.status()).isEqualTo(2);
  }
}
