package org.intergrid.sim.results;

import java.util.List;
import java.util.Locale;
import org.intergrid.protocol.PublicApi;
import org.intergrid.protocol.wire.Outcome;

/** The names of outcomes in result files. */
@PublicApi
public final class Outcomes {
  /** In the order of their numbers, which is also their order in every file. */
  public static final List<Outcome> ALL =
      List.of(
          Outcome.COMPLETED,
          Outcome.REJECTED,
          Outcome.TIMED_OUT,
          Outcome.CANCELLED,
          Outcome.FAILED);

  private static final String[] WORDS = new String[ALL.size()];
  private static final String[] KEYS = new String[ALL.size()];

  static {
    for (Outcome outcome : ALL) {
      KEYS[outcome.getNumber()] = outcome.name().toLowerCase(Locale.ROOT);
      WORDS[outcome.getNumber()] = key(outcome).replace('_', '-');
    }
  }

  private Outcomes() {}

  /** As a value, such as {@code timed-out}. */
  public static String word(Outcome outcome) {
    return WORDS[outcome.getNumber()];
  }

  /** As the name of a field or column, such as {@code timed_out}. */
  public static String key(Outcome outcome) {
    return KEYS[outcome.getNumber()];
  }
}
