package org.intergrid.sim.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.sim.scenario.ScenarioSource;
import org.intergrid.testing.Browser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

class SweepReportTest {
  private static final String SCENARIO =
      """
      grids:
        - name: <img src=x onerror=alert(1)
          count: 2
          sites:
            - name: s
              slots: 4
              provisioning: none
              workload: {model: poisson, jobs: 30, mean-gap: 40m, slots: 2}
      alternatives:
        plain: {}
        <b>larger: {grids.*.sites.s.slots: 8}
        fewer: {grids.*.sites.s.workload.jobs: 20}
      """;

  /** Picks every choice of every drop-down in turn. */
  private static final String TRY_EVERY_CHOICE =
      """
      for (const list of document.querySelectorAll('select')) {
        for (let index = list.length - 1; index >= 0; index--) {
          list.selectedIndex = index;
          list.dispatchEvent(new Event('change'));
        }
      }
      """;

  @TempDir Path folder;

  private Path report(String name, List<Axis> axes, int seeds, String baseline) throws IOException {
    ScenarioSource source =
        ScenarioSource.of(Files.writeString(folder.resolve("s.yaml"), SCENARIO));
    new Sweep(source, axes, seeds, baseline)
        .run(folder.resolve(name), false, Workers.threads(1), (done, total) -> {});
    return folder.resolve(name).resolve("report.html");
  }

  @Test
  void drawsCurvesAndBarsAndKeepsNamesAsText() throws IOException {
    List<Axis> axes = List.of(Axis.parse("grids.*.sites.s.workload.mean-gap=30m,1h"));
    try (Browser browser = new Browser(folder)) {
      browser.open(report("curves", axes, 3, "plain"));
      browser.driver.executeScript(TRY_EVERY_CHOICE);
      WebElement differences = browser.card("Difference from plain");

      assertThat(differences.findElement(By.tagName("svg")).getText())
          .contains("<b>larger", "30m", "1h");
      assertThat(differences.findElement(By.className("note")).getText())
          .contains("Completed counts differ", "fewer, mean-gap=30m")
          .doesNotContain("larger");
      assertThat(browser.card("Every point").findElements(By.cssSelector("tbody tr")))
          .hasSize(6)
          .allMatch(row -> row.getText().contains(" to "));
      assertThat(browser.card("Means, by grid").getText()).contains("<img src=x");
      assertThat(browser.driver.findElements(By.cssSelector("img, b"))).isEmpty();

      browser.open(report("bars", List.of(), 1, null));
      browser.driver.executeScript(TRY_EVERY_CHOICE);

      assertThat(browser.card("Means").findElement(By.tagName("svg")).getText())
          .contains("plain", "fewer");
      assertThat(browser.card("Every point").getText()).doesNotContain(" to ", "Difference");
      assertThat(browser.console()).isEmpty();
    }
  }
}
