package org.intergrid.sim.scenario;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.intergrid.engine.Engine;
import org.intergrid.engine.IsolatingModel;
import org.intergrid.engine.Model;
import org.intergrid.engine.network.Passage;
import org.intergrid.engine.network.StepCounter;
import org.intergrid.engine.network.UsedStep;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.PublicApi;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.sim.results.HostReport;
import org.intergrid.sim.results.Provenance;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.events.RunListener;
import org.intergrid.sim.results.recording.RunRecorder;
import org.intergrid.sim.scenario.policies.Extensions;
import org.intergrid.sim.scenario.programs.PolicyProgram;
import org.intergrid.sim.scenario.programs.ProgramScope;
import org.intergrid.sim.scenario.workloads.Arrivals;
import org.intergrid.sim.scenario.workloads.WorkloadEntry;
import org.intergrid.sim.workload.Traces;
import org.intergrid.sim.workload.jobs.Workload;

/** A scenario that is ready to run, any number of times and always with the same results. */
@PublicApi
public final class Simulation {
  private final Scenario scenario;
  private final Federation model;
  private final Extensions extensions;

  private Simulation(Scenario scenario, Federation model, Extensions extensions) {
    this.extensions = extensions;
    this.scenario = scenario;
    this.model = model;
  }

  /**
   * Reads and checks the scenario's logs.
   *
   * @throws BadInput if one is missing or unreadable, or the run could never end
   */
  public static Simulation of(Scenario scenario) {
    return of(scenario, new Traces());
  }

  /** Likewise, with logs that several simulations share, so that each is read once. */
  @InternalApi
  public static Simulation of(Scenario scenario, Traces traces) {
    return new Simulation(scenario, Federation.simulated(scenario, traces), scenario.extensions());
  }

  /** The same simulation with one more listener, which hears every run that is made of it. */
  public Simulation withListener(RunListener listener) {
    Supplier<RunListener> same = () -> listener;
    return new Simulation(scenario, model, extensions.withListeners(List.of(same)));
  }

  public Scenario scenario() {
    return scenario;
  }

  /** For a host other than this class. */
  @InternalApi
  public Model model() {
    return model;
  }

  /** Runs in this thread, and writes nothing. */
  public Summary run() {
    try (RunRecorder recorder = RunRecorder.summaryOnly(info())) {
      return run(recorder);
    }
  }

  /** Runs, and writes a result folder. Earlier results stay until the new ones are complete. */
  public Summary run(Path folder) {
    try (RunRecorder recorder = RunRecorder.toFolder(info(), folder, true)) {
      return run(recorder);
    }
  }

  /** Runs into a recorder that was made with {@link #info}. The caller closes it. */
  @InternalApi
  public Summary run(RunRecorder recorder) {
    StepCounter steps = new StepCounter(scenario.faults().steps());
    long messages =
        ProgramScope.around(
            () -> {
              Engine engine =
                  new Engine(
                      new IsolatingModel(model.oneRun(steps, null), model::isIsolated), recorder);
              engine.run();
              return engine.messages();
            });
    return recorder.finish(
        HostReport.oneProcess(messages, skipped(), model.addresses().size())
            .withSteps(steps.used(), Warnings.ofUnused(steps.unused())));
  }

  /** A model for one run in one process, which tells the observer of each transmission. */
  @InternalApi
  public WholeRun observed(Consumer<Passage> observer) {
    return model.oneRun(new StepCounter(scenario.faults().steps()), observer);
  }

  /**
   * What {@link HostReport#warnings} is in one process, for another host. It may take a run to
   * tell.
   */
  @InternalApi
  public List<String> warningsOfRun() {
    return Warnings.ofUnused(ProgramScope.around(model::unusedSteps));
  }

  /** Likewise for {@link HostReport#steps}. */
  @InternalApi
  public List<UsedStep> stepsOfRun() {
    return ProgramScope.around(model::usedSteps);
  }

  /** What a recorder needs to know of the scenario. */
  @InternalApi
  public RunInfo info() {
    return new RunInfo(
        scenario.name(),
        scenario.seed(),
        scenario.measureFromMs(),
        scenario.measureToMs(),
        scenario.expectations(),
        new Provenance(
            scenario.resolvedYaml(),
            scenario.folder().toAbsolutePath().normalize(),
            inputs(),
            scenario.plugins(),
            extensions.programs().stream().flatMap(program -> program.files().stream()).toList()),
        extensions.listeners(),
        scenario.conditions());
  }

  /** The logs that it replays, and the job and BPDL files that it reads. */
  public List<Path> inputs() {
    Set<Path> files = new LinkedHashSet<>();
    for (Arrivals arrivals : model.arrivals()) {
      if (arrivals.entry().source() instanceof WorkloadEntry.Replay replay) {
        files.add(replay.file());
      }
    }
    files.addAll(scenario.brokering().files());
    return List.copyOf(files);
  }

  /** How many records of its logs are passed over, by reason. */
  public Map<String, Long> skipped() {
    return sum(Workload::skipped);
  }

  /** How many jobs of its logs are kept with a value changed, by reason. */
  public Map<String, Long> adjusted() {
    return sum(Workload::adjusted);
  }

  private Map<String, Long> sum(Function<Workload, Map<String, Long>> counts) {
    Map<String, Long> total = new TreeMap<>();
    for (Arrivals arrivals : model.arrivals()) {
      counts.apply(arrivals.jobs()).forEach((why, count) -> total.merge(why, count, Long::sum));
    }
    return total;
  }

  /** A line for each thing that is allowed but probably unmeant, such as jobs that fit nowhere. */
  public List<String> warnings() {
    return Warnings.of(scenario, model.arrivals());
  }

  /** What each workload submits. This goes through every job. */
  public List<WorkloadSurvey> survey() {
    ReachableSlots reachable = new ReachableSlots(scenario);
    return model.arrivals().stream().map(one -> WorkloadSurvey.of(one, reachable.of(one))).toList();
  }

  /** How many jobs and requests a run submits. This may go through every job. */
  public long jobCount() {
    long count =
        scenario.script().steps().stream().filter(s -> s.message() instanceof SubmitDve).count();
    count += scenario.brokering().jobIds().size();
    for (Arrivals arrivals : model.arrivals()) {
      count +=
          arrivals.entry().source() instanceof WorkloadEntry.Draw draw
                  && arrivals.untilMs() == Times.NEVER
              ? draw.jobs()
              : WorkloadSurvey.of(arrivals, Long.MAX_VALUE).jobs();
    }
    return count;
  }

  /**
   * Equal for two simulations that must give the same results, wherever their files are. The keys
   * are "seed", "scenario", "traces", "plug-ins" and "policy programs", so that a refusal can name
   * what differs.
   */
  public Map<String, String> fingerprint() {
    Map<String, String> parts = new LinkedHashMap<>();
    parts.put("seed", String.valueOf(scenario.seed()));
    byte[] text = scenario.resolvedYaml().getBytes(StandardCharsets.UTF_8);
    parts.put("scenario", DigestUtils.sha256Hex(text));
    parts.put("traces", digest(inputs()));
    parts.put("plug-ins", digest(scenario.plugins()));
    parts.put("policy programs", programsDigest());
    return parts;
  }

  /** The contents of a program's files stand for their names. */
  private String programsDigest() {
    List<List<String>> commands = new ArrayList<>();
    for (PolicyProgram program : extensions.programs()) {
      commands.add(
          program.command().stream()
              .map(word -> program.checksums().getOrDefault(word, word))
              .toList());
    }
    return DigestUtils.sha256Hex(commands.toString());
  }

  private static String digest(List<Path> files) {
    MessageDigest all = DigestUtils.getSha256Digest();
    for (Path file : files) {
      try (InputStream in = Files.newInputStream(file)) {
        all.update(DigestUtils.sha256(in));
      } catch (IOException e) {
        throw new BadInput(file.toString(), 0, "cannot be read: " + e.getMessage());
      }
    }
    return HexFormat.of().formatHex(all.digest());
  }
}
