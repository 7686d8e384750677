package org.intergrid.sim.torture;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.intergrid.protocol.policy.ScalingPolicy;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.scenario.keys.JobKeys;
import org.intergrid.sim.scenario.keys.RequestKeys;
import org.intergrid.sim.scenario.keys.ScriptKeys;
import org.intergrid.sim.scenario.values.Key;

/** Writes requests, changes to them and faults, often timed to cross one another's messages. */
final class RandomScript {
  private static final int SPAN_MINUTES = 90;
  private static final String OUTAGES = "300ms 3s 1m 20m 2h";
  private static final List<String> JDL =
      List.of(
          "[Executable = \"work\"]",
          "[Executable = \"work\"; CpuNumber = 3; Rank = other.GlueCEStateFreeCPUs]",
          "[Executable = \"work\"; JobType = \"Parametric\"; Parameters = 3]",
          "[Type = \"dag\"; Nodes = [a = [Description = [Executable = \"first\"]];"
              + " b = [Description = [Executable = \"then\"]]]; Dependencies = {{a, b}}]");

  private final SeededChoices choices;
  private final RandomParts parts;
  private final boolean hasUntil;
  private final boolean reliableNetwork;
  private final List<DrawnStep> steps = new ArrayList<>();

  private record DrawnStep(long atMs, Key<?> action, FlowMapping keys) {}

  RandomScript(
      SeededChoices choices, RandomParts parts, boolean hasUntil, boolean reliableNetwork) {
    this.choices = choices;
    this.parts = parts;
    this.hasUntil = hasUntil;
    this.reliableNetwork = reliableNetwork;
  }

  List<FlowMapping> steps(RandomBacklog backlog, RandomTerms terms) {
    int requests = choices.between(1, 10);
    for (int i = 1; i <= requests; i++) {
      request("r" + i, sometime());
    }
    for (int i = choices.chance(25) ? choices.between(1, 3) : 0; i > 0; i--) {
      job("j" + i, sometime());
    }
    for (int i = choices.between(0, 7); i > 0; i--) {
      fault(sometime());
    }
    backlog.rush((atMs, request) -> steps.add(new DrawnStep(atMs, ScriptKeys.REQUEST, request)));
    steps.stream()
        .filter(step -> step.action == ScriptKeys.REQUEST)
        .forEach(step -> terms.checkpointed(step.keys));
    terms.failures(
        parts.sites, (atMs, failure) -> steps.add(new DrawnStep(atMs, ScriptKeys.FAIL, failure)));
    steps.sort(Comparator.comparingLong(DrawnStep::atMs));
    return steps.stream()
        .map(
            step ->
                flow()
                    .with(ScriptKeys.AT, Figures.duration(step.atMs))
                    .with(step.action, step.keys))
        .toList();
  }

  private FlowMapping flow() {
    return new FlowMapping(choices);
  }

  private long sometime() {
    return steps.isEmpty() || choices.chance(45)
        ? choices.between(0, SPAN_MINUTES) * Times.MINUTE
        : after(choices.among(steps).atMs);
  }

  /** A time after this one: at once, within a few round trips, during a boot, or much later. */
  private long after(long atMs) {
    return atMs
        + choices.between(0, choices.among(List.of(0, 200, 5000, 20_000, 240_000, 1_800_000)));
  }

  private void request(String name, long atMs) {
    int slots = choices.among(List.of(1, 2, 2, 3, 4, 4, 6, 8, 12, 20));
    FlowMapping request =
        flow().with(RequestKeys.NAME, name).with(RequestKeys.GRID, choices.among(parts.grids));
    request
        .with(RequestKeys.SLOTS, slots)
        .maybe(25, RequestKeys.MIN_SLOTS, choices.between(1, slots));
    boolean openEnded = false;
    if (choices.chance(12)) {
      FlowMapping batch =
          flow()
              .with(RequestKeys.TASK_COUNT, choices.between(1, 20))
              .with(RequestKeys.TASK_DURATION, choices.word("5s 4m"));
      request.with(RequestKeys.TASKS, List.of(batch, choices.word("1s 15m")));
      request.maybe(60, RequestKeys.SCALING, parts.policy(ScalingPolicy.class));
    } else if (choices.chance(12)) {
      openEnded = true;
      request.with(RequestKeys.BOOKED_DURATION, "unlimited");
    } else {
      int seconds = choices.among(List.of(1, 20, 300, 600, 1800, 3600));
      request
          .with(RequestKeys.BOOKED_DURATION, seconds)
          .maybe(20, RequestKeys.RUN_TIME, choices.between(0, seconds));
    }
    request.maybe(12, RequestKeys.START_AT, Figures.duration(after(atMs)));
    request.maybe(
        10,
        RequestKeys.DEADLINE,
        Figures.duration(after(atMs) + choices.between(0, 2) * Times.HOUR));
    steps.add(new DrawnStep(atMs, ScriptKeys.REQUEST, parts.requestTerms(request)));
    int changePercent = choices.among(List.of(10, 35, 75));
    while (choices.chance(changePercent)) {
      FlowMapping change = flow().with(ScriptKeys.RESIZED, name);
      steps.add(
          choices.chance(60)
              ? new DrawnStep(
                  after(atMs),
                  ScriptKeys.RESIZE,
                  change.with(ScriptKeys.NEW_SLOTS, choices.between(1, 2 * slots)))
              : new DrawnStep(
                  after(atMs),
                  ScriptKeys.EXTEND,
                  change.with(ScriptKeys.EXTEND_BY, choices.word("1s 10m 1h"))));
    }
    if (choices.chance(15) || (openEnded && !hasUntil)) {
      long endMs = after(atMs) + (openEnded ? choices.between(0, 3) * Times.HOUR : 0);
      steps.add(new DrawnStep(endMs, ScriptKeys.DESTROY, flow().with(ScriptKeys.DESTROYED, name)));
    }
  }

  private void job(String name, long atMs) {
    FlowMapping job =
        flow().with(JobKeys.NAME, name).with(JobKeys.GRID, choices.among(parts.grids));
    job.with(JobKeys.JDL, "'" + choices.among(JDL) + "'")
        .with(JobKeys.RUN_TIME, choices.word("1s 4m 15m"));
    if (choices.chance(30)) {
      job.with(JobKeys.COPIES, 3).with(JobKeys.EVERY, choices.word("0s 1m"));
    } else if (!hasUntil && choices.chance(40)) {
      steps.add(
          new DrawnStep(
              after(atMs) + 1, ScriptKeys.CANCEL, flow().with(JobKeys.CANCELLED_JOB, name)));
    }
    steps.add(new DrawnStep(atMs, ScriptKeys.JOB, job.maybeOneOf(40, JobKeys.USER, "ann eve")));
  }

  private void fault(long atMs) {
    // An action that is listed several times is so many times as likely.
    List<Key<?>> actions = new ArrayList<>(Collections.nCopies(3, ScriptKeys.FAIL));
    actions.addAll(List.of(ScriptKeys.LEAVE, ScriptKeys.JOIN));
    if (!reliableNetwork) {
      actions.add(ScriptKeys.OUTAGE);
    }
    if (parts.grids.size() > 1) {
      actions.addAll(List.of(ScriptKeys.CONTRACT, ScriptKeys.END_CONTRACT));
      actions.addAll(Collections.nCopies(reliableNetwork ? 0 : 3, ScriptKeys.CUT));
    }
    Key<?> action = choices.among(actions);
    FlowMapping keys = faultKeys(action);
    steps.add(new DrawnStep(atMs, action, keys));
    if (action == ScriptKeys.LEAVE && choices.chance(60)) {
      steps.add(new DrawnStep(after(atMs), ScriptKeys.JOIN, keys));
    }
  }

  private FlowMapping faultKeys(Key<?> action) {
    if (action == ScriptKeys.FAIL) {
      return member()
          .with(ScriptKeys.FAIL_FOR, choices.word(OUTAGES))
          .maybe(40, ScriptKeys.FAILED_SLOTS, 1);
    } else if (action == ScriptKeys.OUTAGE) {
      return flow()
          .with(ScriptKeys.OUTAGE_GATEWAY, choices.among(parts.grids))
          .with(ScriptKeys.OUTAGE_FOR, choices.word(OUTAGES));
    } else if (action == ScriptKeys.CUT) {
      return flow()
          .with(ScriptKeys.CUT_BETWEEN, parts.twoGrids())
          .with(ScriptKeys.CUT_FOR, choices.word(OUTAGES));
    } else if (action == ScriptKeys.CONTRACT) {
      return parts.terms(parts.parties());
    }
    return action == ScriptKeys.END_CONTRACT ? parts.parties() : member();
  }

  private FlowMapping member() {
    return choices.chance(80)
        ? flow().with(ScriptKeys.SITE, choices.among(parts.sites))
        : flow().with(ScriptKeys.GRID, choices.among(parts.grids));
  }
}
