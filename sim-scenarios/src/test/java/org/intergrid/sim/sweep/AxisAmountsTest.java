package org.intergrid.sim.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class AxisAmountsTest {
  private static AxisAmounts of(String values) {
    return AxisAmounts.of(List.of(values.split(",", -1)));
  }

  @Test
  void valuesAreReadAsAScenarioReadsThem() {
    assertThat(of("2,0.5,1e3")).isEqualTo(new AxisAmounts("number", List.of(2.0, 0.5, 1000.0)));
    assertThat(of("1h30m,0,00:05:00"))
        .isEqualTo(new AxisAmounts("duration", List.of(5400.0, 0.0, 300.0)));
    assertThat(of("0,25%,0.5")).isEqualTo(new AxisAmounts("share", List.of(0.0, 0.25, 0.5)));
    assertThat(of("1GB,1KiB")).isEqualTo(new AxisAmounts("bytes", List.of(1e9, 1024.0)));
    assertThat(of("1MB/s,1Gbit/s")).isEqualTo(new AxisAmounts("byte-rate", List.of(1e6, 125e6)));
  }

  @Test
  void valuesOfSeveralKindsHaveNoScale() {
    assertThat(of("easy,fcfs")).isNull();
    assertThat(of("1h,null")).isNull();
    assertThat(of("50%,8")).isNull();
  }
}
