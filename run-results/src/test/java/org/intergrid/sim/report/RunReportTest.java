package org.intergrid.sim.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.intergrid.sim.audit.Transcript;
import org.intergrid.sim.results.HostReport;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.recording.RunRecorder;
import org.intergrid.testing.Browser;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.w3c.dom.Element;

class RunReportTest {
  private static final String MARKUP = "<img src=x onerror=alert(1) &amp; \"é\"";
  private static final List<String> CHARTS =
      List.of(
          "Utilisation over time",
          "Queues over time",
          "Who borrowed from whom",
          "Payments",
          "Wait distribution",
          "Rejections by reason",
          "Gantt chart");

  @TempDir static Path downloads;
  private static Browser browser;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    browser = new Browser(downloads);
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void nothingWentWrong() {
    assertThat(browser.console()).isEmpty();
  }

  private Path open(String name, Transcript run) {
    try (RunRecorder recorder = RunRecorder.toFolder(RunInfo.of(name, 1), folder, false)) {
      run.play(recorder);
      recorder.finish(HostReport.oneProcess(0, Map.of(), 1));
    }
    browser.open(folder.resolve("report.html"));
    return folder.resolve("report.html");
  }

  private static Transcript federation(String borrower) {
    return new Transcript()
        .site(borrower + "/s", 4)
        .site("lender/s", 6)
        .contract(-1, borrower, "lender", 6)
        .local(borrower + "/s#1", 4, 0, 50, 400)
        .rejected(borrower + "/s#2", 9, 20, "too wide for " + borrower)
        .request("away", borrower + ">lender", "lender/s", 3, 110, 400);
  }

  private static void choose(WebElement card, int index) {
    card.findElements(By.tagName("option")).get(index).click();
  }

  /** The text of the tooltip a little below the middle of a chart. */
  private static String hover(WebElement card) {
    WebElement chart = card.findElement(By.className("chart"));
    browser.driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", chart);
    new Actions(browser.driver).moveToElement(chart, 60, 40).moveByOffset(1, 1).perform();
    browser.driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
    WebElement tip = chart.findElement(By.xpath(".//strong/.."));
    browser.driver.manage().timeouts().implicitlyWait(Duration.ZERO);
    return tip.getDomProperty("textContent");
  }

  @Test
  void showsTheHeadlinesAndEveryChart() {
    open("study", federation("borrower"));
    assertThat(browser.driver.findElement(By.className("tiles")).getText().replace('\n', ' '))
        .contains("Completed 2 of 3 jobs", "Mean wait 30.5s", "Utilisation 57.5%", "Audit Clean");
    for (String title : CHARTS) {
      assertThat(browser.card(title).findElements(By.cssSelector("svg path")))
          .as(title)
          .isNotEmpty();
    }
    WebElement utilisation = browser.card("Utilisation over time");
    assertThat(hover(utilisation))
        .contains("Local jobs: 4", "Lent to peers: 3", "Working slots: 10");
    choose(utilisation, 2);
    assertThat(hover(utilisation)).contains("Working slots: 6").doesNotContain("Local jobs");
    WebElement gantt = browser.card("Gantt chart");
    choose(gantt, 1);
    assertThat(hover(gantt)).contains("away", "3 slots from 1m40s, for 5m", "borrower>lender");
  }

  @Test
  void markupInNamesStaysText() throws Exception {
    String title = "</title></script><script>alert(2)</script><!--";
    open(title, federation(MARKUP));
    assertThat(browser.driver.getTitle()).isEqualTo(title);
    assertThat(browser.driver.findElement(By.tagName("h1")).getText()).isEqualTo(title);
    assertThat(browser.card("Grids").getText()).contains(MARKUP);
    assertThat(hover(browser.card("Gantt chart"))).contains(MARKUP + "/s#1");
    assertThat(hover(browser.card("Rejections by reason"))).contains("too wide for <img");
    assertThat(browser.driver.findElements(By.tagName("img"))).isEmpty();

    browser.card("Who borrowed from whom").findElement(By.tagName("button")).click();
    Path saved = downloads.resolve("who-borrowed-from-whom.svg");
    for (int tries = 0; tries < 600 && saved.toFile().length() == 0; tries++) {
      Thread.sleep(100);
    }
    Element svg =
        DocumentBuilderFactory.newDefaultNSInstance()
            .newDocumentBuilder()
            .parse(saved.toFile())
            .getDocumentElement();
    assertThat(svg.getNamespaceURI()).isEqualTo("http://www.w3.org/2000/svg");
    assertThat(svg.getTextContent()).contains(MARKUP, "lender");
  }

  @Test
  void aRunWithNoJobsStillHasAReport() {
    open("empty", new Transcript().site("a/s", 4));
    assertThat(browser.card("Gantt chart").getText()).contains("Nothing ran.");
    assertThat(browser.card("Sites").getText()).contains("a/s");
  }

  @Test
  void aFailedAuditIsShownFirst() {
    open("broken", federation("a").local("a/s#3", 1, 0, 60, 70));
    assertThat(browser.driver.findElement(By.tagName("article")).getText())
        .contains("Invariant 1 broken at 60 s: a/s runs 5 slots of 4");
  }

  @Test
  void tenThousandSitesMakeASmallPage() throws IOException {
    Transcript run = new Transcript();
    for (int i = 0; i < 10_000; i++) {
      String grid = "g-" + i / 10;
      String site = grid + "/s-" + i % 10;
      run.site(site, 4).local(site + "#1", 2, 0, i, i + 500);
      if (i % 10 == 0) {
        String borrower = "g-" + (i / 10 + 1) % 1000;
        run.contract(-1, borrower, grid, 2)
            .request("r" + i, borrower + ">" + grid, site, 2, 50, 99);
      }
    }
    assertThat(Files.size(open("large", run))).isLessThan(2_000_000);
    assertThat((Long) browser.driver.executeScript("return document.querySelectorAll('*').length"))
        .isLessThan(10_000);
    assertThat(browser.card("Sites").findElement(By.className("note")).getText())
        .contains("200 with the longest waits of 10,000");
    assertThat(browser.card("Sites").findElement(By.tagName("td")).getText())
        .isEqualTo("g-999/s-9");
  }
}
