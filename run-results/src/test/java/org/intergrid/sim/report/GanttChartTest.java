package org.intergrid.sim.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.intergrid.sim.audit.Transcript;
import org.intergrid.testing.ReportPart;
import org.intergrid.testing.ReportPart.Bounds;
import org.intergrid.testing.SharedBrowser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class GanttChartTest {
  private static final String LOCAL = "fill='#2f6fb5'";
  private static final String LENT = "fill='#e69f00'";

  @RegisterExtension final SharedBrowser page = new SharedBrowser();
  @TempDir Path folder;

  /** So many one-slot jobs side by side, and then as many again in each further round. */
  private static Transcript rounds(int slots, int rounds) {
    Transcript run = new Transcript().site("a/s", slots);
    for (int i = 0; i < slots * rounds; i++) {
      long start = i / slots * 100L;
      run.local("a/s#" + i, 1, start, start, start + 100);
    }
    return run;
  }

  /** Leaves out the legend's key. */
  private static List<Bounds> boxes(ReportPart gantt, String colour) {
    return gantt.shapes(colour).stream().filter(box -> box.top() > 20).toList();
  }

  @Test
  void everyLeaseHasABoxThatCanBeSeenAndLeadsToItsJob() {
    Transcript run =
        rounds(290, 7)
            .grid("b")
            .contract(-1, "b", "a", 290)
            .request("late", "b>a", "a/s", 290, 710, 800);
    page.openReport(Reports.write(run, folder));

    ReportPart gantt = page.card("Gantt chart");
    assertThat(boxes(gantt, LOCAL)).hasSize(290 * 7).allMatch(box -> box.height() > 2.9);
    assertThat(boxes(gantt, LENT)).hasSize(1);
    gantt.click(0.95, 0.5);
    assertThat(page.card("The chosen job").rows())
        .containsExactly(
            "Waited |  |  | – | 11m 39s | 11m 50s | 11s",
            "Held slots | a/s | b>a | 290 | 11m 40s | 13m 20s | 1m 40s");
  }

  @Test
  void aSiteTooTallForItsBoxesIsSampledAndOffersItsSlotsInBands() {
    page.openReport(Reports.write(rounds(1000, 1), folder));

    ReportPart gantt = page.card("Gantt chart");
    assertThat(gantt.text()).contains("1,000 leases", "too fine");
    assertThat(boxes(gantt, LOCAL)).isNotEmpty().allMatch(box -> box.height() > 2.9);
    assertThat(gantt.choices("Slots"))
        .containsExactly("All", "0 to 300", "300 to 600", "600 to 900", "900 to 1,000");
    gantt.choose("Slots", "600 to 900");
    assertThat(boxes(gantt, LOCAL)).hasSize(300).allMatch(box -> box.height() > 2.9);
  }

  @Test
  void aJobIsFoundByItsIdAndShownAtItsSite() {
    page.openReport(
        Reports.write(rounds(10, 30).site("b/s", 2).local("b/s#1", 2, 0, 2000, 2100), folder));

    ReportPart jobs = page.card("Jobs");
    assertThat(jobs.search("a/s#29").rows()).hasSize(11).first().asString().startsWith("a/s#29 |");
    jobs.search("b/s").press("b/s#1");
    page.card("The chosen job").press("b/s");
    assertThat(page.card("Gantt chart").savedLabels())
        .contains("Gantt chart: site b/s, 32m 30s to 35m 50s");
    assertThat(page.card("Gantt chart").shapes("stroke='#e6007e'")).as("its outline").hasSize(1);
  }
}
