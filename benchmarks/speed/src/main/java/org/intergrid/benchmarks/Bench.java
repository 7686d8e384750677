package org.intergrid.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs and times commands in a scratch folder, and refuses a time for work that was not done. */
final class Bench {
  // The shell's "times" ends with the user and system time of its children.
  private static final String TIMED = "\"$@\" >output 2>errors; status=$?; times; exit $status";
  private static final Pattern CHILDREN =
      Pattern.compile("(\\d+)m([\\d.]+)s (\\d+)m([\\d.]+)s\\s*\\z");

  /** The status of a process that a signal ended is above this. */
  private static final int SIGNALLED = 128;

  private record Exit(int status, Timed timed) {}

  final Path root;
  final Path scratch;

  Bench(Path root) throws IOException {
    this.root = root;
    scratch = Files.createDirectories(root.resolve("benchmarks/speed/target/scratch"));
  }

  /** A file of benchmarks/scenarios, by its name. */
  String scenario(String name) {
    return root.resolve("benchmarks/scenarios/" + name + ".yaml").toString();
  }

  /** The cleaned KTH log, which is not part of the checkout. */
  String kthLog() {
    Path file = root.resolve(publicData()).resolve("reference/kth-clean.swf").normalize();
    require(Files.exists(file), file + " is missing; see docs/evidence/public-data.md");
    return file.toString();
  }

  private static String publicData() {
    String folder = System.getenv().getOrDefault("INTERGRID_PUBLIC_DATA", "");
    return folder.isEmpty()
        ? System.getenv().getOrDefault("INTERGRID_SHARED", "../shared") + "/data"
        : folder;
  }

  /** Times bench-local.yaml, on the KTH log wherever that is kept. */
  Timed replayLocal(String javaOptions, long jobs, String... more) {
    List<String> arguments = new ArrayList<>(List.of(scenario("bench-local")));
    arguments.add("--set=grids.g.sites.s.workload.trace='" + kthLog().replace("'", "''") + "'");
    arguments.addAll(List.of(more));
    return intergrid(javaOptions, jobs, arguments.toArray(String[]::new));
  }

  Timed time(String javaOptions, List<String> command) {
    return succeeded(command, execute(javaOptions, command));
  }

  private Timed succeeded(List<String> command, Exit exit) {
    require(exit.status == 0, command + " exited with " + exit.status + ":\n" + read("errors"));
    return exit.timed;
  }

  private Exit execute(String javaOptions, List<String> command) {
    List<String> line = new ArrayList<>(List.of("sh", "-c", TIMED, "sh"));
    line.addAll(command);
    ProcessBuilder builder = new ProcessBuilder(line).directory(scratch.toFile());
    builder.environment().put("JAVA_OPTS", javaOptions);
    builder.redirectOutput(scratch.resolve("times").toFile());
    try {
      long begunNs = System.nanoTime();
      int status = builder.start().waitFor();
      double wallSeconds = (System.nanoTime() - begunNs) / 1e9;
      Matcher cpu = CHILDREN.matcher(read("times").replace(',', '.'));
      require(cpu.find(), "the shell gave no CPU times");
      return new Exit(
          status, new Timed(wallSeconds, seconds(cpu, 1) + seconds(cpu, 3), read("output")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted", e);
    }
  }

  private static double seconds(Matcher cpu, int group) {
    return 60 * Double.parseDouble(cpu.group(group)) + Double.parseDouble(cpu.group(group + 1));
  }

  /** Times {@code intergrid run}, which must complete so many jobs and write a row for each. */
  Timed intergrid(String javaOptions, long jobs, String... arguments) {
    List<String> command = freshRun(arguments);
    Timed timed = time(javaOptions, command);
    requireDone(command, jobs);
    return timed;
  }

  /** Likewise, but gives nothing if the run had to be stopped at a limit of CPU time. */
  Optional<Timed> intergridWithin(long cpuSeconds, long jobs, String... arguments) {
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "ulimit -t " + cpuSeconds + " && exec \"$@\"", "sh"));
    command.addAll(freshRun(arguments));
    Exit exit = execute("", command);
    // The kernel's count of the time is coarser than the shell's.
    if (exit.status > SIGNALLED && exit.timed.cpuSeconds() > 0.9 * cpuSeconds) {
      return Optional.empty();
    }
    Timed timed = succeeded(command, exit);
    requireDone(command, jobs);
    return Optional.of(timed);
  }

  /** Times {@code intergrid run}, whose audit must be clean whatever becomes of its jobs. */
  Timed audited(String... arguments) {
    List<String> command = freshRun(arguments);
    Timed timed = time("", command);
    requireCleanAudit(command);
    return timed;
  }

  private List<String> freshRun(String... arguments) {
    discardResults();
    List<String> command = new ArrayList<>(List.of(launcher(), "run", "--out", "results"));
    command.addAll(List.of(arguments));
    return command;
  }

  private void requireDone(List<String> command, long jobs) {
    long completed = summary().at("/jobs/completed").asLong();
    require(completed == jobs, command + " completed " + completed + " jobs of " + jobs);
    requireCleanAudit(command);
    require(rows("jobs.csv") == jobs, command + " left jobs out of jobs.csv");
    require(rows("leases.csv") >= jobs, command + " left leases out of leases.csv");
  }

  private void requireCleanAudit(List<String> command) {
    require(summary().at("/audit/violations").asLong(-1) == 0, command + " failed its audit");
  }

  String launcher() {
    return root.resolve("intergrid").toString();
  }

  /** The summary of the latest run. */
  JsonNode summary() {
    return JsonMapper.shared().readTree(read("results/summary.json"));
  }

  /** The size of the latest run's embedded journal. */
  long journalBytes() {
    try (Stream<Path> files = Files.walk(scratch.resolve("results/journal"))) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long rows(String file) {
    try (Stream<String> lines = Files.lines(scratch.resolve("results").resolve(file))) {
      return lines.count() - 1;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** So that no run pays for removing the files of the one before. */
  void discardResults() {
    Path results = scratch.resolve("results");
    if (Files.exists(results)) {
      time("", List.of("rm", "-r", results.toString()));
    }
  }

  String read(String file) {
    try {
      return Files.readString(scratch.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void write(String file, String text) {
    try {
      Files.writeString(scratch.resolve(file), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalStateException(otherwise);
    }
  }
}
