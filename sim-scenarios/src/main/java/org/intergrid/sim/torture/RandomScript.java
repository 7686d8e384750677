package org.intergrid.sim.torture;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.intergrid.protocol.policy.ScalingPolicy;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.results.Figures;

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

  private final SeededChoices dice;
  private final RandomParts parts;
  private final boolean hasUntil;
  private final boolean soundNetwork;
  private final List<Step> steps = new ArrayList<>();

  private record Step(long atMs, String action, FlowMapping keys) {}

  RandomScript(SeededChoices dice, RandomParts parts, boolean hasUntil, boolean soundNetwork) {
    this.dice = dice;
    this.parts = parts;
    this.hasUntil = hasUntil;
    this.soundNetwork = soundNetwork;
  }

  List<FlowMapping> steps() {
    int requests = dice.between(1, 10);
    for (int i = 1; i <= requests; i++) {
      request("r" + i, sometime());
    }
    for (int i = dice.chance(25) ? dice.between(1, 3) : 0; i > 0; i--) {
      job("j" + i, sometime());
    }
    for (int i = dice.between(0, 7); i > 0; i--) {
      fault(sometime());
    }
    steps.sort(Comparator.comparingLong(Step::atMs));
    return steps.stream()
        .map(step -> flow().with("at", Figures.duration(step.atMs)).with(step.action, step.keys))
        .toList();
  }

  private FlowMapping flow() {
    return new FlowMapping(dice);
  }

  private long sometime() {
    return steps.isEmpty() || dice.chance(45)
        ? dice.between(0, SPAN_MINUTES) * Times.MINUTE
        : after(dice.among(steps).atMs);
  }

  /** At once, within a few round trips, during a boot, or well on. */
  private long after(long atMs) {
    return atMs + dice.between(0, dice.among(List.of(0, 200, 5000, 20_000, 240_000, 1_800_000)));
  }

  private void request(String name, long atMs) {
    int slots = dice.among(List.of(1, 2, 2, 3, 4, 4, 6, 8, 12, 20));
    FlowMapping request = flow().with("name", name).with("grid", dice.among(parts.grids));
    request.with("slots", slots).maybe(25, "min-slots", dice.between(1, slots));
    boolean endless = false;
    if (dice.chance(12)) {
      FlowMapping batch =
          flow().with("count", dice.between(1, 20)).with("duration", dice.word("5s 4m"));
      request.with("tasks", List.of(batch, dice.word("1s 15m")));
      request.maybe(60, "scaling", parts.policy(ScalingPolicy.class));
    } else if (dice.chance(12)) {
      endless = true;
      request.with("duration", "unlimited");
    } else {
      int seconds = dice.among(List.of(1, 20, 300, 600, 1800, 3600));
      request.with("duration", seconds).maybe(20, "run-time", dice.between(0, seconds));
    }
    request.maybe(12, "start-at", Figures.duration(after(atMs)));
    request.maybe(10, "deadline", Figures.duration(after(atMs) + dice.between(0, 2) * Times.HOUR));
    steps.add(new Step(atMs, "request", parts.requestTerms(request)));
    int restless = dice.among(List.of(10, 35, 75));
    while (dice.chance(restless)) {
      FlowMapping change = flow().with("request", name);
      steps.add(
          dice.chance(60)
              ? new Step(after(atMs), "resize", change.with("slots", dice.between(1, 2 * slots)))
              : new Step(after(atMs), "extend", change.with("by", dice.word("1s 10m 1h"))));
    }
    if (dice.chance(15) || (endless && !hasUntil)) {
      long endMs = after(atMs) + (endless ? dice.between(0, 3) * Times.HOUR : 0);
      steps.add(new Step(endMs, "destroy", flow().with("request", name)));
    }
  }

  private void job(String name, long atMs) {
    FlowMapping job = flow().with("name", name).with("grid", dice.among(parts.grids));
    job.with("jdl", "'" + dice.among(JDL) + "'").with("run-time", dice.word("1s 4m 15m"));
    if (dice.chance(30)) {
      job.with("count", 3).with("every", dice.word("0s 1m"));
    } else if (!hasUntil && dice.chance(40)) {
      steps.add(new Step(after(atMs) + 1, "cancel", flow().with("job", name)));
    }
    steps.add(new Step(atMs, "job", job.perhaps(40, "user", "ann eve")));
  }

  private void fault(long atMs) {
    String kinds = "fail fail fail leave join" + (soundNetwork ? "" : " outage");
    if (parts.grids.size() > 1) {
      kinds += " contract end-contract" + (soundNetwork ? "" : " cut cut cut");
    }
    String action = dice.word(kinds);
    FlowMapping keys =
        switch (action) {
          case "fail" -> member().with("for", dice.word(OUTAGES)).maybe(40, "slots", 1);
          case "outage" ->
              flow().with("gateway", dice.among(parts.grids)).with("for", dice.word(OUTAGES));
          case "cut" -> flow().with("between", parts.twoGrids()).with("for", dice.word(OUTAGES));
          case "contract" -> parts.terms(parts.parties());
          case "end-contract" -> parts.parties();
          default -> member();
        };
    steps.add(new Step(atMs, action, keys));
    if (action.equals("leave") && dice.chance(60)) {
      steps.add(new Step(after(atMs), "join", keys));
    }
  }

  private FlowMapping member() {
    return dice.chance(80)
        ? flow().with("site", dice.among(parts.sites))
        : flow().with("grid", dice.among(parts.grids));
  }
}
