package org.intergrid.sim.scenario.values;

import java.util.Locale;
import org.intergrid.protocol.units.Quantities;

/** A whole number from {@code least} to {@code most}. */
public record CountKind(int least, int most) implements ValueKind<Integer> {
  public static final CountKind COUNT = new CountKind(0, Integer.MAX_VALUE);
  public static final CountKind POSITIVE_COUNT = new CountKind(1, Integer.MAX_VALUE);

  public CountKind upTo(int limit) {
    return new CountKind(least, limit);
  }

  @Override
  public Integer read(Field field) {
    int count;
    try {
      count = Quantities.count(field.text());
    } catch (IllegalArgumentException e) {
      throw field.bad(e);
    }
    if (count < least) {
      throw field.bad("must be at least " + least);
    } else if (count > most) {
      throw field.bad(String.format(Locale.ROOT, "%,d is over the limit of %,d", count, most));
    }
    return count;
  }
}
