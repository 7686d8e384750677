package org.intergrid.testing;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** The dashboard in a browser's present tab, as its user meets it. Parts go by CSS selectors. */
public final class DashboardTab {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private final ChromeDriver driver;

  public DashboardTab(Browser browser) {
    driver = browser.driver;
  }

  /** Loads the dashboard afresh, by the address that {@code serve} prints. */
  public void signIn(String url, String token) {
    driver.get("about:blank");
    driver.get(url + "/#token=" + token);
    awaitText("h1", "Overview");
  }

  /** Goes to a page, such as {@code dves?state=running}. */
  public void go(String page) {
    driver.executeAsyncScript(
        """
        const [page, done] = arguments;
        addEventListener('hashchange', () => done(), {once: true});
        location.hash === page ? done() : (location.hash = page);
        """,
        "#/" + page);
  }

  /** The first such part, once there is one. */
  public WebElement find(String selector) {
    await(selector + " is there", () -> count(selector) > 0);
    return driver.findElement(By.cssSelector(selector));
  }

  public int count(String selector) {
    return driver.findElements(By.cssSelector(selector)).size();
  }

  /** The text of each such part, with single spaces between words and between cells. */
  public List<String> texts(String selector) {
    Object texts =
        driver.executeScript(
            """
            return [...document.querySelectorAll(arguments[0])]
              .map(part => (part.innerText ?? part.textContent).replace(/\\s+/g, ' ').trim());
            """,
            selector);
    return texts instanceof List<?> list ? list.stream().map(String::valueOf).toList() : List.of();
  }

  public String text(String selector) {
    return String.join("\n", texts(selector));
  }

  public void awaitText(String selector, String wanted) {
    await(selector + " says '" + wanted + "'", () -> text(selector).contains(wanted));
  }

  public void await(String what, BooleanSupplier condition) {
    Await.until(PATIENCE, () -> what + "; the page says: " + text("body"), condition::getAsBoolean);
  }

  /** Types over what a field holds. */
  public void fill(String name, String value) {
    find("[name=" + name + "]").sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE, value);
  }

  public void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  public WebElement focused() {
    return driver.switchTo().activeElement();
  }

  public void useDesktop() {
    driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
  }

  public void usePhone() {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 360, "height", 740, "deviceScaleFactor", 1, "mobile", false));
  }

  /** The tags of what reaches past the right edge of the screen. */
  public List<?> overflowing() {
    Object tags =
        driver.executeScript(
            """
            return [...document.querySelectorAll('body *:not(thead *)')]
              .filter(part => !part.closest('#dves th, #dves td'))
              .filter(part => part.getBoundingClientRect().right > document.documentElement.clientWidth + 1)
              .map(part => part.tagName);
            """);
    return tags instanceof List<?> list ? list : List.of();
  }
}
