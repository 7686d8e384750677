package org.intergrid.protocol.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import org.intergrid.protocol.wire.PolicySpec;
import org.junit.jupiter.api.Test;

class DeepCopyTest {
  private record Tally(List<String> names) {}

  /** Has no constructor without arguments, and state of many kinds. */
  private static final class Counting implements PricingPolicy {
    final long base;
    int calls;
    final int[] counts = {7};
    final Tally tally = new Tally(new ArrayList<>(List.of("first")));
    final Map<String, Tally> byName = new TreeMap<>(Comparator.comparing(name -> name.length()));
    final Random random = new Random(3);
    final IntSupplier next = () -> ++calls;
    final PrintStream log = System.err;
    final Map<String, Long> cache = new LinkedHashMap<>() {};

    Counting(long base) {
      this.base = base;
      byName.put("same", tally);
    }

    @Override
    public String name() {
      return "counting";
    }

    @Override
    public String summary() {
      return "";
    }

    @Override
    public long price(long minPrice, long maxPrice, double load) {
      tally.names.add("more");
      return base + next.getAsInt() + counts[0]++ + tally.names.size() + random.nextInt(1000);
    }
  }

  private static PricingPolicy instanceOf(PricingPolicy given) {
    return new Policies(DeepCopyTest.class.getClassLoader(), List.of(given))
        .create(PricingPolicy.class, PolicySpec.getDefaultInstance(), given.name());
  }

  @Test
  void eachInstanceStartsFromTheGivenObjectAndChangesNoOther() {
    Counting given = new Counting(100);
    Counting plain = new Counting(100);
    List<Long> expected = List.of(plain.price(0, 0, 0), plain.price(0, 0, 0));

    for (int component = 0; component < 3; component++) {
      PricingPolicy own = instanceOf(given);
      assertThat(List.of(own.price(0, 0, 0), own.price(0, 0, 0))).isEqualTo(expected);
    }
    assertThat(given.calls).isZero();
    assertThat(given.tally.names).containsExactly("first");
  }

  @Test
  void aCopyKeepsItsOwnReferencesAndSharesAStream() {
    Counting given = new Counting(1);
    Counting copy = (Counting) instanceOf(given);

    assertThat(copy.byName.get("four")).isSameAs(copy.tally).isNotSameAs(given.tally);
    assertThat(copy.log).isSameAs(given.log);
  }

  @Test
  void aCapturedVariableStaysTheProgramsOwn() {
    List<Double> seen = new ArrayList<>();
    PricingPolicy given =
        new PricingPolicy() {
          @Override
          public String name() {
            return "watching";
          }

          @Override
          public String summary() {
            return "";
          }

          @Override
          public long price(long minPrice, long maxPrice, double load) {
            seen.add(load);
            return minPrice;
          }
        };

    instanceOf(given).price(0, 1, 0.5);

    assertThat(seen).containsExactly(0.5);
  }
}
