package org.intergrid.sim.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.intergrid.sim.audit.Transcript;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.testing.ReportPart;
import org.intergrid.testing.SharedBrowser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RunReportTest {
  private static final String MARKUP = "<img src=x onerror=alert(1) &amp; \"é\"";

  @RegisterExtension final SharedBrowser page = new SharedBrowser();
  @TempDir Path folder;

  @Test
  void showsTheHeadlinesAndFollowsTheChosenGrid() {
    page.openReport(Reports.write(Reports.federation("borrower"), folder));

    assertThat(page.part(".tiles").text())
        .contains(
            "Completed 2 of 3 jobs",
            "Mean wait 30.5s",
            "p95 wait",
            "Utilisation 57.5%",
            "Audit Clean");
    ReportPart utilisation = page.card("Utilisation over time");
    assertThat(utilisation.hover(0.6, 0.5))
        .contains("Local jobs: 4", "Lent to peers: 3", "Working slots: 10");
    page.part(".toolbar").choose("Grid", "borrower");
    assertThat(utilisation.hover(0.6, 0.5)).contains("Borrowed from peers: 3", "Working slots: 4");
    page.part(".toolbar").choose("Grid", "lender");
    assertThat(utilisation.hover(0.6, 0.5))
        .contains("Working slots: 6")
        .doesNotContain("Local jobs");
    assertThat(page.card("Gantt chart").hover(0.6, 0.7))
        .contains("away", "3 slots from 1m 40s, for 5m", "borrower>lender");
    assertThat(page.card("Widths").rows()).hasSize(2);

    page.browser().driver.navigate().back();
    page.browser().driver.navigate().refresh();
    assertThat(page.card("Jobs").text()).contains("Every job of grid borrower");
  }

  @Test
  void markupInNamesStaysText() {
    String title = "</title></script><script>alert(2)</script><!--";
    page.openReport(Reports.write(RunInfo.of(title, 1), Reports.federation(MARKUP), folder));

    assertThat(page.browser().driver.getTitle()).isEqualTo(title);
    assertThat(page.part("h1").text()).isEqualTo(title);
    assertThat(page.card("Grids").text()).contains(MARKUP);
    assertThat(page.card("Gantt chart").hover(0.6, 0.7)).contains(MARKUP + "/s#1");
    assertThat(page.card("Rejections by reason").hover(0.7, 0.5)).contains("too wide for <img");
    assertThat(page.part("body").<Long>evaluate("return part.querySelectorAll('img').length"))
        .isZero();
    assertThat(String.join(" ", page.card("Net lending").savedLabels())).contains(MARKUP, title);
  }

  @Test
  void aRunWithNoJobsStillHasAReport() {
    page.openReport(Reports.write(new Transcript().site("a/s", 4), folder));

    assertThat(page.card("Gantt chart").text()).contains("Nothing ran at a/s");
    assertThat(page.card("Sites").rows()).containsExactly("a/s | 4");
  }

  @Test
  void aFailedAuditIsShownFirst() {
    page.openReport(Reports.write(Reports.federation("a").local("a/s#3", 1, 0, 60, 70), folder));

    assertThat(page.part(".tile.bad").text()).startsWith("Audit").contains("violation");
    assertThat(page.part("article").text())
        .contains("Invariant 1 broken at 60 s: a/s runs 5 slots of 4");
  }

  @Test
  void everyGridAndSiteOfThousandsCanBeFound() throws IOException {
    Transcript run = new Transcript();
    for (int i = 0; i < 3000; i++) {
      String site = "g-" + i / 10 + "/s-" + i % 10;
      run.site(site, 4).local(site + "#1", 2, 0, i == 1500 ? 9000 : i, 10_000);
    }
    page.openReport(Reports.write(run, folder));

    assertThat(Files.size(folder.resolve("report.html"))).isLessThan(2_000_000);
    assertThat(page.part("body").<Long>evaluate("return part.querySelectorAll('*').length"))
        .isLessThan(5000);
    assertThat(page.part(".toolbar").choices("Grid")).hasSize(1 + 300);
    assertThat(page.card("Use by place").choices("Rows")).hasSize(6).endsWith("g-250 to g-299");
    ReportPart sites = page.card("Sites");
    assertThat(sites.rows().get(0)).as("the longest wait").startsWith("g-150/s-0 |");
    assertThat(sites.press("Next").text()).contains("16–30 of 3,000");
    assertThat(sites.press("Mean wait").rows().get(0)).startsWith("g-0/s-0 |");
    assertThat(sites.press("Site").rows().get(10))
        .as("names in natural order")
        .startsWith("g-1/s-0 |");
    assertThat(sites.search("G-287/ s-3").rows())
        .singleElement()
        .asString()
        .startsWith("g-287/s-3 |");

    sites.press("g-287/s-3");
    assertThat(page.card("Gantt chart").hover(0.8, 0.7)).contains("g-287/s-3#1");
    assertThat(page.part(".toolbar").choices("Site")).hasSize(1 + 10);
  }

  @Test
  void aGroupShowsThatNoneOfItsJobsCompleted() {
    Transcript run = new Transcript().site("a/s", 4).rejected("a/s#1", 9, 20, "too wide");
    page.openReport(Reports.write(run, folder));

    assertThat(page.card("Grids").text()).contains("Completed");
    assertThat(page.card("Grids").rows()).containsExactly("a | 1 | 0");
  }
}
