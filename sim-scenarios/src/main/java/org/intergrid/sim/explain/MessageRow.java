package org.intergrid.sim.explain;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.intergrid.engine.network.Passage;
import org.intergrid.sim.scenario.messages.MessageKind;
import org.jspecify.annotations.Nullable;

/**
 * One transmission, as {@code messages} shows it.
 *
 * @param subject the job or request that it is about, or empty
 * @param detail what it says, in a few words
 */
record MessageRow(
    Passage passage,
    MessageKind kind,
    String subject,
    String detail,
    boolean resend,
    @Nullable MessageFate fate) {
  /** All that there is to say beside its kind, or empty. */
  String remarks(boolean withSubject) {
    String about =
        Stream.of(withSubject ? subject : "", detail)
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(": "));
    String remark =
        Stream.of(resend ? "resent" : "", fate == null ? "" : fate.phrase())
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("; "));
    return remark.isEmpty() ? about : (about + " (" + remark + ")").strip();
  }
}
