package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.CsvFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Short versions of the bundled experiments still show what the manual says they do. */
@Tag("slow")
class ExperimentsTest {
  private static final Path EXPERIMENTS = Checkout.ROOT.resolve("examples/experiments");

  @TempDir Path out;

  private double waitDifference(String rowStart) throws IOException {
    return figure(rowStart, "mean_wait_diff");
  }

  private double figure(String rowStart, String name) throws IOException {
    return Double.parseDouble(CsvFile.row(out.resolve("points.csv"), rowStart).get(name));
  }

  @Test
  void theCrowdedGridGainsMostFromPeering() throws IOException {
    Invocation.of(
            "sweep",
            EXPERIMENTS.resolve("who-gains.yaml"),
            "--seeds=1",
            "--baseline=isolated",
            "--out",
            out)
        .succeeded();

    assertThat(waitDifference("open,grid:crowded"))
        .isLessThan(-3600)
        .isLessThan(waitDifference("open,grid:quiet"));
  }

  @Test
  void peeringComesCloseToOnePlannerOnlyWithRebooking() throws IOException {
    Invocation.of("sweep", EXPERIMENTS.resolve("rebooking.yaml"), "--seeds=1", "--out", out)
        .succeeded();

    double central = figure("central,all", "mean_wait");
    assertThat(figure("ring-no-rebooking,all", "mean_wait")).isGreaterThan(2 * central);
    for (String peered : List.of("mesh", "ring")) {
      assertThat(figure(peered + ",all", "mean_wait")).isLessThan(1.25 * central);
      assertThat(figure(peered + ",all", "mean_needless_wait")).isLessThan(1);
      assertThat(figure(peered + "-no-rebooking,all", "mean_needless_wait")).isGreaterThan(10);
    }
  }

  @Test
  void staleEstimatesLengthenWaits() throws IOException {
    Invocation.of(
            "sweep",
            EXPERIMENTS.resolve("staleness.yaml"),
            "--seeds=2",
            "--vary=grids.g.sites.s.provisioning.period=10m,8h",
            "--baseline=10m",
            "--out",
            out)
        .succeeded();

    assertThat(waitDifference(",8h,kind:request")).isPositive();
  }

  @Test
  void aPartitionCostsOnlyRequestsThatWaitDuringIt() throws IOException {
    Invocation.of("run", EXPERIMENTS.resolve("partition.yaml"), "--out", out).succeeded();

    assertThat(Files.readAllLines(out.resolve("jobs.csv")).stream().skip(1))
        .filteredOn(row -> !row.contains(",completed,"))
        .map(row -> Double.parseDouble(row.split(",")[3]) / 60)
        .isNotEmpty()
        .allMatch(minute -> minute >= 43 && minute < 60);
  }
}
