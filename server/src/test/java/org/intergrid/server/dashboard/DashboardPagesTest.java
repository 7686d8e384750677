package org.intergrid.server.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import tools.jackson.databind.node.ObjectNode;

/** What the pages show of a small federation. */
@Tag("slow")
class DashboardPagesTest extends ServedDashboard {
  private String borrower;

  @Override
  String scenario() {
    return """
        grids:
          - {name: north, sites: [{name: lab, slots: 4, provisioning: {policy: fixed-share, share: 100%}}]}
          - {name: south, sites: [{name: hpc, slots: 32, provisioning: {policy: fixed-share, share: 75%}}]}
          - name: "<b x=\\"1"
            sites:
              - name: "<i"
                slots: 12
                workload: {model: poisson, jobs: 4, mean-gap: 10ms, slots: 4, mean-run: 1000h}
        peering:
          - {between: [north, south], max-slots: 24, price: 3600}
        """;
  }

  @BeforeAll
  void borrow() {
    borrower = dve(MARKUP + "-with-a-long-name".repeat(8), "north", 20, "running");
  }

  @Test
  void aSiteThatIsBusyWithItsOwnJobsIsDrawnFullAndEverySiteAtItsRealSize() {
    tab.awaitText("#figures", "32 of 48 slots in use");
    tab.awaitText("#map .loan", "south lends north 20 slots");
    assertThat(tab.texts("#map .grid title"))
        .containsExactly(
            "<b x=\"1, 12 slots: own jobs 12",
            "north, 4 slots: idle 4",
            "south, 32 slots: DVEs 20, idle 12");
    assertThat(tab.find("#map .grid .local").getDomAttribute("stroke-dasharray"))
        .isEqualTo("100 100");
    tab.go("sites");
    tab.awaitText("#sites", "south/hpc 32 0 20 0 24 firm 4");
    // Whatever it last estimated, none of its slots is free.
    assertThat(tab.texts("#sites tbody tr").get(0))
        .startsWith("<b x=\"1/<i 12 12 0 1 ")
        .endsWith(" 0");
    assertThat(tab.count("main i, th b")).isZero();
  }

  @Test
  void theApiGivesNoSlotAsAvailableThatASitesOwnJobsHaveTaken() {
    admin.await("/api/v1/sites", page -> page.at("/items/0/local_slots").asInt() == 12);

    for (String list : List.of("inventory", "grids")) {
      assertThat(admin.get("/api/v1/" + list).json().findValuesAsString("available_slots"))
          .containsExactly("0", "4", "4");
    }
  }

  @Test
  void aMachineIsShownWithItsAliasAndItsNote() {
    ObjectNode dve = (ObjectNode) admin.get("/api/v1/dves/" + borrower).json();
    dve.putArray("machines")
        .addObject()
        .put("host_name", "node-1")
        .put("alias", "head")
        .put("note", MARKUP)
        .putObject("endpoints")
        .put("web", "node-1:80");
    relay.replace("dves/" + borrower, dve.toString());

    tab.go("dve?id=" + borrower);

    tab.awaitText("#dve", "node-1 (head) web node-1:80 " + MARKUP);
  }

  @Test
  void wordsAreExplainedWhereTheyAreUsed() {
    tab.go("sites");
    for (String[] word :
        new String[][] {
          {"DVE", "virtual environment"}, {"firm", "set aside"}, {"estimate", "expects to be idle"}
        }) {
      tab.find("[popovertarget=meaning-of-" + word[0] + "]").sendKeys(Keys.ENTER);
      assertThat(tab.text(":popover-open")).contains(word[1]);
      tab.press(Keys.ESCAPE);
    }
  }

  @Test
  void accountsShowBothSidesOfALoanForASpan() {
    Instant start =
        Instant.parse(admin.get("/api/v1/dves/" + borrower).json().path("start").asString());
    String span = "?from=%s&to=%s".formatted(start, start.plusSeconds(1));
    admin.await(
        "/api/v1/accounts" + span,
        page -> page.at("/items/0/unsettled_slot_seconds").asDouble() == 20);
    tab.go("accounts" + span);
    tab.awaitText("#accounts", "south lends north 0.00 0.00 0.0056 20.00");
    assertThat(tab.texts("#balances tbody tr"))
        .containsExactly(
            "north 0.00 0.0056 0.00 20.00 -20.00", "south 0.0056 0.00 20.00 0.00 20.00");
    tab.awaitText("#contracts", "south lends north 20 24 no limit 3,600.00");

    tab.go("accounts?to=" + start.minusSeconds(1));
    tab.awaitText("#accounts", "No contract was used in this span.");
  }

  @Test
  void troublesAreFlaggedOnEveryPage() {
    tab.go("health");
    tab.awaitText("#audit", "clean");
    tab.awaitText("#faults", "There have been none.");
    assertThat(tab.text("#alerts")).isEmpty();

    relay.replace(
        "audit",
        """
        {"violations": 1, "checked_until": "2001-01-01T00:00:00Z",
         "items": [{"at": "2030-01-01T00:00:00Z", "invariant": 1, "text": "<i>lab</i> is overbooked"}]}
        """);
    relay.replace(
        "faults",
        """
        {"next": null, "items": [{"at": "2030-01-01T00:00:00Z", "source": "gateway:south",
         "policy": "picky", "cause": "no such user", "origin": "Picky:1", "count": 3, "active": true}]}
        """);
    relay.replace(
        "peers",
        """
        {"next": null, "items": [{"name": "asia", "grids": ["tokyo"],
         "health": {"status": "down", "cause": "no answer", "certificate_expires": "2001-01-01T12:00:00Z"}}]}
        """);
    relay.replace(
        "agents",
        "{\"next\": null, \"items\": [{\"site\": \"north/lab\", \"state\": \"silent\"}]}");
    tab.awaitText("#peers", "2001 past no answer");
    tab.awaitText("#violations", "<i>lab</i> is overbooked");
    tab.awaitText("#faults", "3 no such user");
    tab.go("");
    assertThat(tab.text("#alerts"))
        .contains(
            "1 violation",
            "over a minute behind",
            "faults at gateway:south",
            "asia cannot be reached");
    tab.go("sites");
    tab.awaitText("#sites", "north/lab agent silent");
    assertThat(tab.text("header .count")).startsWith("5");
  }

  @Test
  void actorsAndDrainedSitesAreShown() {
    tab.go("health");
    tab.awaitText("#nodes", "shard-coordinator");
    tab.find("#shards summary").click();
    tab.awaitText("#shards", "gateway:north, manager:north, site:north/lab");

    admin.put("/api/v1/sites/north/lab/drain", "").expect(200);
    tab.go("sites");
    tab.awaitText("#sites", "north/lab drained");
    admin.delete("/api/v1/sites/north/lab/drain").expect(200);
  }

  @Test
  void everyPageFitsAPhone() {
    tab.usePhone();
    for (String page :
        List.of(
            "", "dve?id=" + borrower, "new", "sites", "accounts", "health", "glossary", "dves")) {
      tab.go(page);
      tab.await("it has loaded", () -> tab.count("[aria-busy]") == 0);
      tab.await("'" + page + "' fits", () -> tab.overflowing().isEmpty());
    }
    tab.find("#dves button").click();
    assertThat(tab.find("#destroy .danger").isDisplayed()).isTrue();
    assertThat(tab.overflowing()).isEmpty();
  }
}
