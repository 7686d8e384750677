package org.intergrid.sim.explain;

import static org.intergrid.sim.explain.JobStory.time;

import java.util.List;
import java.util.stream.Stream;
import org.intergrid.engine.network.Interference;
import org.intergrid.engine.network.MessageStep;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.engine.network.Passage;
import org.intergrid.protocol.Address;
import org.jspecify.annotations.Nullable;

/**
 * What the network did to one transmission, other than to carry it.
 *
 * @param word cut, outage, drop, loss, delay, queued or duplicate
 * @param phrase follows "is", as in "lost in the cut between a and b from 0s to 1h"
 */
record MessageFate(String word, String phrase) {
  /** Null if nothing befell it. Jitter befalls every message, and does not count. */
  static @Nullable MessageFate of(Passage passage) {
    Interference scripted = passage.interference();
    MessageStep step = scripted == null ? null : scripted.step();
    MessageStep behind = scripted == null ? null : scripted.behind();
    NetworkFaults.Blackout blackout = passage.blackout();
    if (step != null && step.mishap() == MessageStep.Mishap.DROP) {
      return new MessageFate("drop", "lost to " + named(step));
    } else if (blackout != null) {
      return of(blackout, passage);
    } else if (passage.lost()) {
      return new MessageFate("loss", "lost at random, under network.loss");
    } else if (passage.copy()) {
      return new MessageFate(
          "duplicate",
          step != null && step.mishap() == MessageStep.Mishap.DUPLICATE
              ? "a copy, made by " + named(step)
              : "a copy, made under network.duplicates");
    } else if (behind != null) {
      return new MessageFate(
          "queued", "held up by the " + behind.kind() + " that " + named(behind) + " made late");
    } else if (step != null && step.mishap() == MessageStep.Mishap.DELAY) {
      return new MessageFate("delay", "made " + time(step.delayMs()) + " late by " + named(step));
    }
    return null;
  }

  private static MessageFate of(NetworkFaults.Blackout blackout, Passage passage) {
    String span = " from " + time(blackout.startMs()) + " to " + time(blackout.endMs());
    if (blackout instanceof NetworkFaults.GatewayOutage outage) {
      return new MessageFate("outage", "lost in the outage of gateway " + outage.grid() + span);
    }
    // Both directions get the same words, so that they are seen to be one cut.
    List<String> grids =
        Stream.of(passage.from(), passage.to()).map(Address::grid).sorted().toList();
    return new MessageFate("cut", "lost in the cut between " + String.join(" and ", grids) + span);
  }

  private static String named(MessageStep step) {
    return "the " + step.mishap().word() + " step at " + time(step.startMs());
  }
}
