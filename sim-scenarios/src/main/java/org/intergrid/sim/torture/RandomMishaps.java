package org.intergrid.sim.torture;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.sim.scenario.keys.MessageKeys;
import org.intergrid.sim.scenario.keys.ScriptKeys;
import org.intergrid.sim.scenario.messages.MessageKind;
import org.intergrid.sim.scenario.values.Key;

/**
 * Gives some seeds steps that drop, delay or duplicate chosen messages. Its choices are its own,
 * and so change nothing else in a seed's federation.
 */
final class RandomMishaps {
  /** Nearly every run has these, so steps that pick them nearly always strike. */
  private static final String USUAL_KINDS =
      "assertion demand offer quote permission-request permission notice redeem ready report release";

  private final SeededChoices choices;

  RandomMishaps(long seed) {
    choices = new SeededChoices(seed, "mishaps");
  }

  /**
   * Each step has a span, so that the checks know when the network is sound again.
   *
   * @param reliable whether to draw only delays, which need no reliable links
   */
  List<FlowMapping> steps(List<String> grids, List<String> sites, boolean reliable) {
    List<FlowMapping> steps = new ArrayList<>();
    for (int i = choices.chance(25) ? choices.between(1, 5) : 0; i > 0; i--) {
      Key<?> action =
          reliable
              ? ScriptKeys.DELAY
              : choices.among(List.of(ScriptKeys.DROP, ScriptKeys.DELAY, ScriptKeys.DUPLICATE));
      FlowMapping keys =
          new FlowMapping(choices)
              .with(
                  MessageKeys.KIND,
                  choices.chance(65)
                      ? choices.word(USUAL_KINDS)
                      : choices.among(List.of(MessageKind.values())).word())
              .maybe(30, MessageKeys.FROM, choices.among(choices.chance(80) ? grids : sites))
              .maybe(20, MessageKeys.TO, choices.among(grids))
              .with(MessageKeys.COUNT, choices.word("1 1 2 5 20"))
              .with(MessageKeys.FOR, choices.word("10m 1h"));
      if (action == ScriptKeys.DELAY) {
        keys.with(MessageKeys.BY, choices.word("1ms 300ms 3s 1m 20m"));
      }
      steps.add(
          new FlowMapping(choices)
              .with(ScriptKeys.AT, choices.between(0, 60) + "m")
              .with(action, keys));
    }
    return steps;
  }
}
