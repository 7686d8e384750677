package org.intergrid.engine.network;

import org.jspecify.annotations.Nullable;

/**
 * What a script does to one transmission.
 *
 * @param step the one that took it, if any did
 * @param behind the step that has delayed an earlier message, if this one must wait for that
 * @param leavesMs when it sets out, which is when it was sent unless it is delayed or waits
 */
public record Interference(
    @Nullable MessageStep step, @Nullable MessageStep behind, long leavesMs) {
  public boolean is(MessageStep.Mishap mishap) {
    return step != null && step.mishap() == mishap;
  }
}
