package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.CsvFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Short versions of the bundled studies still show what the manual says they do. */
class StudiesTest {
  @TempDir Path out;

  private void sweep(String study, String baseline, String alternative) {
    Invocation.of(
            "sweep",
            Checkout.ROOT.resolve("examples/experiments").resolve(study),
            "--seeds=1",
            "--set=until=4d",
            "--set=measure.to=4d",
            "--baseline=" + baseline,
            "--alternative=" + alternative,
            "--out",
            out)
        .succeeded();
  }

  private double change(String rowStart, String measure) throws IOException {
    return Double.parseDouble(
        CsvFile.row(out.resolve("points.csv"), rowStart).get(measure + "_diff"));
  }

  @Test
  void exchangeRaisesTheNumberOfAcceptedRequests() throws IOException {
    sweep("exchange.yaml", "isolated", "exchange");
    assertThat(change("exchange,kind:request", "completed")).isGreaterThan(50);
  }

  @Test
  void askingCostsMessages() throws IOException {
    sweep("providers.yaml", "publish", "ask");
    assertThat(change("ask,all", "messages")).isGreaterThan(1000);
    assertThat(change("ask,all", "completed")).isZero();
  }

  @Test
  void dividingLocalJobsByLengthLowersTheirSlowdown() throws IOException {
    sweep("providers.yaml", "publish", "four-partitions");
    assertThat(change("four-partitions,kind:local", "mean_bounded_slowdown")).isNegative();
  }

  @Test
  void preemptionServesMoreLocalJobsAndFewerRequests() throws IOException {
    sweep("preemption.yaml", "no-preemption", "preemption-and-checkpoints");
    assertThat(change("preemption-and-checkpoints,kind:local", "completed")).isPositive();
    assertThat(change("preemption-and-checkpoints,kind:request", "completed")).isNegative();
  }
}
