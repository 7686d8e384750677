package org.intergrid.protocol.lifecycle;

import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/**
 * The legal transitions of one life cycle. Components check them as they apply events, on replay
 * too, so a table must keep every transition that a stored journal may hold.
 *
 * @param <P> the phases
 */
public final class Transitions<P extends Enum<P>> {
  private final String subject;
  private final Map<P, Set<P>> successors;

  private Transitions(String subject, Map<P, Set<P>> successors) {
    this.subject = subject;
    this.successors = successors;
  }

  /** An empty table. The subject, such as "hold", names what has the life cycle in errors. */
  public static <P extends Enum<P>> Transitions<P> of(String subject, Class<P> phases) {
    return new Transitions<>(subject, new EnumMap<>(phases));
  }

  /** This table with a row for one more phase. Entering a phase again is legal only if listed. */
  public Transitions<P> allow(P from, Set<P> to) {
    Map<P, Set<P>> rows = new EnumMap<>(successors);
    rows.put(from, EnumSet.copyOf(to));
    return new Transitions<>(subject, rows);
  }

  public boolean allows(P from, P to) {
    Set<P> legal = successors.get(from);
    return legal != null && legal.contains(to);
  }

  /**
   * Returns the new phase of the subject with this id.
   *
   * @throws IllegalStateException if the table lacks the transition, which is a fault in the code
   */
  public P move(String id, P from, P to) {
    if (!allows(from, to)) {
      throw new IllegalStateException(
          "%s %s cannot go from %s to %s".formatted(subject, id, from, to));
    }
    return to;
  }

  /** Whether no transition leads out of the phase. */
  public boolean isFinal(P phase) {
    return !successors.containsKey(phase);
  }

  /** A phase and all that can come after it. This walks the table, so keep the result. */
  public Set<P> onwardFrom(P first) {
    Set<P> reached = EnumSet.of(first);
    for (boolean grew = true; grew; ) {
      grew = false;
      for (P phase : EnumSet.copyOf(reached)) {
        grew |= reached.addAll(successors.getOrDefault(phase, Set.of()));
      }
    }
    return Collections.unmodifiableSet(reached);
  }
}
