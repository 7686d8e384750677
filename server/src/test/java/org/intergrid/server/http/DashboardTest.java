package org.intergrid.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.TestDeployment;
import org.intergrid.testing.Browser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

/** The dashboard in headless Chromium. It leaves a picture in {@code target/dashboard.png}. */
@Timeout(400)
class DashboardTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>\"'&amp;";
  private static final String SCENARIO =
      """
      name: europe
      grids:
        - {name: north, sites: [{name: lab, slots: 4, provisioning: {policy: fixed-share, share: 100%}}]}
        - {name: south, sites: [{name: hpc, slots: 32}, {name: campus, slots: 12}]}
        - {name: east, sites: [{name: cluster, slots: 16, provisioning: {policy: fixed-share, share: 50%}}]}
        - {name: west, sites: [{name: farm, slots: 24}]}
        - {name: "<b x=\\"1", sites: [{name: "<i", slots: 2}]}
      peering:
        - {topology: ring}
      """;

  @TempDir Path folder;
  private ChromeDriver browser;

  @Test
  void showsTheFederationAndCreatesAndDestroysADve() throws Exception {
    try (Browser chromium = new Browser(folder);
        TestDeployment deployment = TestDeployment.start(folder, SCENARIO)) {
      browser = chromium.driver;
      browser.get(deployment.url());
      awaitText("#link", "signed-out");
      assertThat(find("#sign-in").isDisplayed()).isTrue();
      assertThat(find("main").isDisplayed()).isFalse();

      browser.get("about:blank");
      chromium.console();
      browser.get(deployment.url() + "/#token=" + deployment.token());
      awaitText("#inventory", "<b x=\"1/<i");
      awaitText("#nodes", "oldest");
      assertThat(browser.getCurrentUrl()).doesNotContain(deployment.token());

      find("#create [name=name]").sendKeys(MARKUP);
      find("#create option[value=north]").click();
      fill("slots", "20");
      find("#create button").click();
      awaitText("#dves", MARKUP + "running");
      awaitText("#dves", "north → south");
      awaitText("#map", "south lends north 20");
      assertThat(browser.findElements(By.cssSelector("#map .loan"))).hasSize(1);
      assertThat(browser.findElements(By.cssSelector("main img, main i, #map b, td b"))).isEmpty();

      busy(deployment.admin());
      awaitText("#negotiations", "queued");
      Files.write(Path.of("target/dashboard.png"), browser.getScreenshotAs(OutputType.BYTES));

      find("#dves tbody tr:last-child button").click();
      awaitText("#dves", MARKUP + "cancelled");
      assertThat(chromium.console()).isEmpty();

      fill("duration", "<i>soon");
      find("#create button").click();
      awaitText("#outcome", "'<i>soon' is not a duration");
    }
  }

  private static void busy(CheckedClient admin) {
    String request =
        "{\"name\": \"%s\", \"user\": \"%s\", \"grid\": \"%s\", \"slots\": %d, \"duration\": \"%s\"}";
    admin.dve(request.formatted("genome", "ada", "east", 20, "6h"), "running");
    admin.dve(request.formatted("render", "lin", "east", 6, "90m"), "running");
    admin.dve(request.formatted("huge", "ada", "west", 500, "1d"), "ended");
    admin.dve(request.formatted("queued", "lin", "west", 24, "2h"), "acquiring");
  }

  private WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private void fill(String field, String value) {
    find("#create [name=" + field + "]").clear();
    find("#create [name=" + field + "]").sendKeys(value);
  }

  private void awaitText(String selector, String wanted) throws InterruptedException {
    long deadlineNs = System.nanoTime() + TimeUnit.SECONDS.toNanos(90);
    String text = find(selector).getDomProperty("textContent");
    while (!text.contains(wanted) && System.nanoTime() < deadlineNs) {
      TimeUnit.MILLISECONDS.sleep(100);
      text = find(selector).getDomProperty("textContent");
    }
    assertThat(text).contains(wanted);
  }
}
