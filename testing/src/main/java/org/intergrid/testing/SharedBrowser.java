package org.intergrid.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;

/**
 * One Chromium for all the report tests of a run, since it is slow to start. A test fails if its
 * page shows anything on the console that the test has not taken.
 */
public final class SharedBrowser implements BeforeEachCallback, AfterEachCallback {
  private @Nullable Browser browser;

  @Override
  public void beforeEach(ExtensionContext context) {
    // JUnit closes what is in the root's store after the last test.
    browser =
        context
            .getRoot()
            .getStore(ExtensionContext.Namespace.create(SharedBrowser.class))
            .getOrComputeIfAbsent(Browser.class, unused -> start(), Browser.class);
  }

  private static Browser start() {
    try {
      return new Browser(Files.createDirectories(Path.of("target", "downloads").toAbsolutePath()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (browser != null) {
      Assertions.assertEquals(List.of(), browser.console(), "the browser's console");
    }
  }

  public Browser browser() {
    return Objects.requireNonNull(browser);
  }

  /** Opens a result folder's report, and waits until it has loaded all that it can. */
  public void openReport(Path folder) {
    browser().open(folder.resolve("report.html"));
    browser()
        .driver
        .executeAsyncScript(
            """
            const done = arguments[0];
            const check = () => (document.querySelector('[aria-busy=true]') ? requestAnimationFrame(check) : done());
            check();
            """);
  }

  public ReportPart card(String title) {
    return new ReportPart(browser().driver, browser().card(title));
  }

  /** The first part of the page that a CSS selector finds. */
  public ReportPart part(String selector) {
    return new ReportPart(browser().driver, browser().driver.findElement(By.cssSelector(selector)));
  }
}
