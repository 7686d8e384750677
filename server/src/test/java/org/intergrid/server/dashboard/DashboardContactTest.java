package org.intergrid.server.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Signing in, and what the dashboard says when the server does not answer. */
@Tag("slow")
class DashboardContactTest extends ServedDashboard {
  @Override
  String scenario() {
    return "grids: [{name: a, sites: [{name: s, slots: 4}]}]";
  }

  @Test
  void aWrongTokenIsRefusedInWordsAndTheRightOneStaysOutOfTheAddress() {
    assertThat(browser.driver.getCurrentUrl()).doesNotContain(deployment.token());
    tab.find("#caller button").click();
    tab.awaitText("#link", "signed out");
    assertThat(tab.text("#refusal")).isEmpty();

    tab.fill("token", "wröng €" + Keys.ENTER);
    tab.awaitText("#refusal", "The server did not accept that token.");
    tab.fill("token", deployment.token() + Keys.ENTER);
    tab.awaitText("#figures", "0 of 4 slots in use");
  }

  @Test
  void aServerThatHangsIsNotCalledLive() {
    tab.awaitText("#figures", "0 of 4 slots in use");
    tab.awaitText("#link", "live");
    relay.hold(".*");
    tab.awaitText("#link", "not answering");
    assertThat(tab.text("#warning")).contains("The server is not answering", "it is from");
    assertThat(tab.find("main").getCssValue("filter")).contains("grayscale");

    relay.mend();
    tab.awaitText("#link", "live");
    assertThat(tab.text("#warning")).isEmpty();
  }

  @Test
  void aNodeThatFallsSilentIsAnAlarmAndOneThatIsStartingIsNot() {
    tab.go("health");
    tab.awaitText("#nodes", "oldest up");
    JsonNode cluster = admin.get("/api/v1/cluster").expect(200);
    ObjectNode old = ((ObjectNode) cluster.at("/nodes/0")).putNull("pid");
    ((ArrayNode) cluster.path("nodes"))
        .add(old.deepCopy().put("address", "new:1").put("oldest", false));
    relay.replace("cluster", cluster.toString());
    tab.awaitText("#nodes", "new:1 starting");
    assertThat(tab.text("#nodes")).contains("oldest not answering");
    assertThat(tab.text("#alerts"))
        .startsWith("Node " + old.path("address").asString() + " is not answering")
        .doesNotContain("new:1");
  }

  @Test
  void sevenWindowsShareTheTokenAndDoNotBlockOneAnother() {
    String first = browser.driver.getWindowHandle();
    try {
      for (int i = 1; i < 7; i++) {
        browser.driver.switchTo().newWindow(WindowType.WINDOW).get(relay.url());
        tab.awaitText("#figures", "0 of 4 slots in use");
      }
      // Every window now waits for components, as while a node fails. A change still gets through.
      tab.go("new");
      tab.find("#create");
      relay.hold("grids|sites|contracts");
      tab.awaitText("#link", "delayed");
      tab.find("#create button").click();
      tab.awaitText("#outcome", "was created");
      assertThat(tab.text("#link")).isEqualTo("delayed");
      admin.delete("/api/v1/dves/" + tab.text("#outcome a")).expect(200);
    } finally {
      for (String window : browser.driver.getWindowHandles()) {
        if (!window.equals(first)) {
          browser.driver.switchTo().window(window).close();
        }
      }
      browser.driver.switchTo().window(first);
    }
  }

  @Test
  void aCertificateNeedsNoTokenAndItsRoleMeetsNoRefusals() throws IOException {
    for (CertificateRole role : List.of(CertificateRole.USER, CertificateRole.PROVIDER)) {
      try (Relay asRole = new Relay(deployment.url(), deployment.tls("a-" + role, role))) {
        browser.driver.get(asRole.url());
        tab.awaitText("#caller", "(" + role + ")");
        assertThat(tab.texts("header nav a").contains("DVEs"))
            .isEqualTo(role == CertificateRole.USER);
        for (String page : List.of("", "dves", "sites", "accounts", "health")) {
          tab.go(page);
          tab.await("it has loaded", () -> tab.count("[aria-busy]") == 0);
          assertThat(tab.text("main")).doesNotContain("cannot be shown");
        }
        assertThat(tab.text("main")).contains("Only an admin may see");
        browser.driver.get("about:blank");
      }
    }
  }
}
