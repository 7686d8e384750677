package org.intergrid.cluster.stepped;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.intergrid.cluster.wire.RunNote;
import org.intergrid.cluster.wire.Trait;
import org.intergrid.protocol.BadInput;

/** Refuses to resume a run with anything other than what it began with. */
final class ResumeCheck {
  private static final int LONGEST_VALUE_SHOWN = 24;

  private ResumeCheck() {}

  /** Throws {@link BadInput} at the journal's place, and names all that differs. */
  static void requireSame(
      RunNote run, RunPlan.Subject subject, String place, boolean inVersionToo) {
    Map<String, String> then =
        run.getFingerprintList().stream()
            .collect(Collectors.toMap(Trait::getName, Trait::getValue));
    List<String> differences = new ArrayList<>();
    if (inVersionToo) {
      compare("version", run.getVersion(), subject.version(), differences);
    }
    subject
        .fingerprint()
        .forEach((name, now) -> compare(name, then.getOrDefault(name, now), now, differences));
    if (!differences.isEmpty()) {
      throw new BadInput(
          place,
          0,
          "cannot resume: the journal's run differs in its "
              + String.join(" and its ", differences)
              + "; give what it had, or leave out --resume to start again");
    }
  }

  private static void compare(String name, String then, String now, List<String> differences) {
    if (!then.equals(now)) {
      boolean readable = now.length() <= LONGEST_VALUE_SHOWN;
      differences.add(readable ? name + " (" + then + ", not " + now + ")" : name);
    }
  }
}
