package org.intergrid.cli.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.testing.Browser;
import org.intergrid.testing.DashboardTab;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The dashboard in Chromium while nodes are killed. */
@Tag("slow")
class DashboardIT {
  private static final String SCENARIO =
      """
      grids:
        - {name: g, count: 4, sites: [{name: s, slots: 8, provisioning: {policy: fixed-share, share: 100%}}]}
      """;

  @TempDir Path folder;

  @Test
  void showsTheDeathOfAnotherNodeAndThenOfItsOwn() throws Exception {
    Path scenario = Files.writeString(folder.resolve("scenario.yaml"), SCENARIO);
    Path data = folder.resolve("data");
    try (Browser browser = new Browser(folder);
        ServeProcess server = new ServeProcess(scenario, data, "--nodes", "2")) {
      DashboardTab tab = new DashboardTab(browser);
      tab.signIn(server.urls().get(0).toString(), Files.readString(data.resolve("token")).strip());
      tab.go("new");
      tab.fill("name", "survivor" + Keys.ENTER);
      tab.awaitText("#outcome", "survivor was created, and is running");
      tab.go("health");
      tab.await("both nodes are up", () -> tab.texts("#nodes .badge").equals(List.of("up", "up")));
      String victim = tab.texts("#nodes tbody th").get(1);

      server.killNode(1);
      tab.awaitText("#alerts", "Node " + victim + " had left the cluster");
      tab.await("it is replaced", () -> tab.texts("#nodes .badge").equals(List.of("up", "up")));
      tab.go("dves");
      tab.awaitText("#dves", "survivor running");
      tab.go("");
      tab.awaitText("#figures", "1 of 32 slots in use");
      tab.awaitText("#link", "live");
      assertThat(tab.text("#alerts")).contains("had left the cluster");

      tab.find("#alerts button").click();
      tab.await("the news is dismissed", () -> !tab.text("#alerts").contains("had left"));

      server.kill();
      tab.awaitText("#link", "not answering");
      assertThat(tab.text("#warning")).contains("may be out of date");
      assertThat(browser.console()).allMatch(line -> line.contains("Failed to load resource"));
    }
  }
}
