package org.intergrid.server.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.server.CheckedClient;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Point;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** Making, finding and destroying DVEs. */
@Tag("slow")
class DashboardDvesTest extends ServedDashboard {
  private static final String NAMES = "#dves tbody th";

  @Override
  String scenario() {
    return """
        grids:
          - {name: big, sites: [{name: s, slots: 200, provisioning: {policy: fixed-share, share: 100%}}]}
          - {name: small, sites: [{name: s, slots: 2, provisioning: {policy: fixed-share, share: 100%}}]}
        """;
  }

  @Test
  void rowsHoldStillUnderThePointerAndDestroyAsksByName() {
    String kept = dve("still-kept", "big", 1, "running");
    String doomed = dve("still-" + MARKUP, "big", 1, "running");
    tab.go("dves?search=still-");
    WebElement button = tab.find(row(doomed) + " button");
    new Actions(browser.driver).moveToElement(button).perform();
    Point place = button.getLocation();

    dve("still-newcomer", "big", 1, "running");
    tab.awaitText("#catch-up", "Show 1 new");
    assertThat(button.getLocation()).isEqualTo(place);
    new Actions(browser.driver).doubleClick().perform();
    assertThat(tab.text("#destroy h2")).isEqualTo("Destroy still-" + MARKUP + "?");
    assertThat(tab.text("#destroy")).contains(doomed);
    assertThat(state(doomed)).isEqualTo("running");

    tab.find("#destroy .danger").click();
    tab.awaitText(row(doomed), "cancelled");
    assertThat(state(kept)).isEqualTo("running");
    assertThat(tab.count("main img, dialog img")).isZero();
    tab.find("#catch-up").click();
    tab.awaitText(NAMES, "still-newcomer");
  }

  @Test
  void theKeyboardKeepsItsPlaceThroughRefreshesAndADestruction() {
    String other = dve("keys-other", "big", 1, "running");
    String id = dve("keys-mine", "big", 1, "running");
    tab.go("dves?search=keys-&state=running");
    tab.find(row(id) + " a").sendKeys(Keys.TAB);
    WebElement button = tab.focused();
    assertThat(button.getAccessibleName()).isEqualTo("Destroy keys-mine");

    // It no longer fits the filter, yet its row stays, and tells the truth.
    admin.delete("/api/v1/dves/" + other).expect(200);
    tab.awaitText(row(other), "cancelled");
    assertThat(tab.focused()).isEqualTo(button);

    tab.press(Keys.ENTER);
    assertThat(tab.focused().getText()).isEqualTo("Keep it");
    tab.press(Keys.ENTER);
    assertThat(tab.focused()).isEqualTo(button);
    assertThat(state(id)).isEqualTo("running");

    tab.press(Keys.ENTER, Keys.TAB, Keys.ENTER);
    tab.awaitText(row(id), "cancelled");
    assertThat(tab.focused()).isEqualTo(tab.find(row(id) + " a"));
  }

  @Test
  void aDoubleClickMakesOneDveAndAnotherMustBeAskedFor() {
    tab.go("new");
    tab.fill("name", "twice");
    new Actions(browser.driver).doubleClick(tab.find("#create button")).perform();
    tab.awaitText("#outcome", "twice was created, and is running on 1 slot at big/s.");
    // A slow double click lands after the answer.
    tab.find("#create button").click();
    tab.awaitText("#outcome", "makes no second DVE");
    assertThat(named("twice")).hasSize(1);

    tab.find("#another").click();
    tab.await("there is a second", () -> named("twice").size() == 2);
  }

  @Test
  void aRetryAfterALostAnswerMakesOneDveEvenAfterAReload() {
    tab.go("new");
    tab.fill("name", "lost");
    relay.loseAnswersToChanges();
    tab.find("#create button").click();
    tab.awaitText("#outcome", "It is not known whether the DVE was created");
    List<String> made = named("lost");
    assertThat(made).hasSize(1);

    relay.mend();
    browser.driver.navigate().refresh();
    tab.find("#create button").click();
    tab.awaitText("#outcome", "lost was created");
    assertThat(named("lost")).isEqualTo(made);
  }

  @Test
  void theFormSaysWhyARequestIsRefusedOrRejected() {
    tab.go("new");
    tab.fill("duration", "<i>soon");
    tab.find("#create button").click();
    tab.awaitText("#outcome", "'<i>soon' is not a duration");

    tab.fill("duration", "1h");
    tab.fill("name", "huge");
    tab.fill("slots", "500");
    tab.press(Keys.ENTER);
    tab.awaitText("#outcome", "huge was rejected: needs more slots");
  }

  @Test
  void pagingAndSearchReachEveryDve() {
    List<String> made = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      made.add("many-%02d".formatted(i));
      admin
          .post(
              "/api/v1/dves",
              "{\"name\": \"%s\", \"slots\": 1, \"duration\": \"1h\"}".formatted(made.get(i)))
          .expect(201);
    }
    tab.go("dves?search=many-");
    tab.find(NAMES);
    List<String> first = tab.texts(NAMES);
    List<String> second = turn("Older");
    List<String> third = turn("Older");
    assertThat(List.of(first, second, third).stream().flatMap(List::stream))
        .containsExactlyInAnyOrderElementsOf(made);
    assertThat(tab.focused().getText()).isEqualTo("Older");
    assertThat(tab.focused().getDomAttribute("aria-disabled")).isEqualTo("true");
    assertThat(turn("Newer")).isEqualTo(second);

    tab.fill("search", "MANY-00");
    tab.await("the oldest is found", () -> tab.texts(NAMES).equals(List.of("many-00")));
    assertThat(tab.focused().getDomProperty("value")).isEqualTo("MANY-00");
  }

  @Test
  void aDvesPageSaysWhyItWaitsAndUntilWhen() {
    String holder = dve("holder", "small", 2, "running");
    String waiter = dve("waiter", "small", 2, "acquiring");
    String note =
        admin
            .await("/api/v1/dves/" + waiter, dve -> dve.hasNonNull("planned_start"))
            .path("note")
            .asString();
    tab.go("dves?grid=small");
    tab.awaitText("#negotiations", "waiter");
    tab.find(row(waiter) + " a").click();
    tab.awaitText("#dve", "planned for");
    assertThat(note).isNotBlank();
    // The page rewrites any time that the note gives.
    assertThat(tab.text("#dve")).contains(note.split("\\d{4}-")[0]);
    assertThat(tab.focused().getText()).isEqualTo("waiter");

    admin.delete("/api/v1/dves/" + holder).expect(200);
    tab.awaitText("#dve", "State running");
  }

  @Test
  void aDvesPageTellsItsStory() {
    String id = dve("told", "big", 3, "running");
    int steps = admin.get("/api/v1/dves/" + id + "/story").expect(200).path("items").size();
    tab.go("dve?id=" + id);
    tab.await("every step is told", () -> tab.count("#story li") >= steps);
    assertThat(tab.text("#story"))
        .contains("manager:big", "3 slots at big/s")
        .doesNotContainPattern("\\dT\\d");

    tab.find("main .danger").click();
    tab.find("#destroy .danger").click();
    tab.awaitText("#dve", "State cancelled");
    tab.await("the story goes on", () -> tab.count("#story li") > steps);

    tab.go("dve?id=nothing");
    tab.awaitText("#dve", "No grid has a DVE with this id");
  }

  private List<String> turn(String direction) {
    List<String> before = tab.texts(NAMES);
    tab.find(direction.equals("Newer") ? ".pager a" : ".pager a + a").click();
    tab.await("the page has turned", () -> !List.of(before, List.of()).contains(tab.texts(NAMES)));
    return tab.texts(NAMES);
  }

  private static String row(String id) {
    return "#dves [data-key='" + id + "']";
  }

  private String state(String id) {
    return admin.get("/api/v1/dves/" + id).expect(200).path("state").asString();
  }

  private List<String> named(String name) {
    return CheckedClient.column(admin.get("/api/v1/dves?search=" + name).expect(200), "id");
  }
}
