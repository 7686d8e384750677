package org.intergrid.server.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The map of fifty grids. */
@Tag("slow")
class DashboardMapTest extends ServedDashboard {
  /** The names that are small, cut off by the map's edge, or under something else. */
  private static final String UNREADABLE =
      """
      const map = document.getElementById('map').getBoundingClientRect();
      const names = [...document.querySelectorAll('#map .name')];
      const isCutOff = name => {
        const box = name.getBoundingClientRect();
        return box.left < map.left || box.right > map.right || box.top < map.top || box.bottom > map.bottom;
      };
      const isSmall = name => {
        const {a, b} = name.getScreenCTM();
        return Math.hypot(a, b) * parseFloat(getComputedStyle(name).fontSize) < 12;
      };
      const isCovered = name => {
        name.scrollIntoView({block: 'center'});
        const box = name.getBoundingClientRect();
        const there = document.elementsFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        return there.some(part => part.closest('.grid') && part.closest('.grid') !== name.parentNode);
      };
      return [...names.filter(isCutOff), ...names.filter(isSmall), ...names.filter(isCovered)].map(name => name.textContent);
      """;

  @Override
  String scenario() {
    return """
        grids:
          - name: g
            count: 50
            sites: [{name: s, count: 2, slots: 64, provisioning: {policy: fixed-share, share: 100%}}]
        peering: [{topology: ring}]
        """;
  }

  @BeforeAll
  void borrow() {
    admin.dve(
        "{\"grid\": \"g-49\", \"slots\": 40, \"duration\": \"1h\", \"needs\": {\"grids\": [\"g-50\"]}}",
        "running");
  }

  @Test
  void everyGridIsNamedLegiblyBesideItsNeighboursOnADesktopAndOnAPhone() {
    List<String> inOrder = IntStream.rangeClosed(1, 50).mapToObj(i -> "g-" + i).toList();
    tab.awaitText("#map.ring .amount", "40");
    assertThat(tab.texts("#map .name")).isEqualTo(inOrder);
    assertThat(tab.count("#map .contract")).isEqualTo(50);
    assertThat(browser.driver.executeScript(UNREADABLE)).isEqualTo(List.of());

    tab.usePhone();
    tab.awaitText("#map.columns .amount", "40");
    assertThat(tab.texts("#map .name")).isEqualTo(inOrder);
    assertThat(browser.driver.executeScript(UNREADABLE)).isEqualTo(List.of());
    assertThat(tab.overflowing()).isEmpty();
  }

  @Test
  void theKeyboardChoosesAGrid() {
    tab.awaitText("#map", "g-50, 128 slots: DVEs 40");
    tab.find("[popovertarget=meaning-of-loan]").sendKeys(Keys.TAB);
    tab.press(Keys.ARROW_LEFT);
    assertThat(tab.focused().getAccessibleName()).isEqualTo("g-50, 128 slots: DVEs 40, idle 88");
    tab.press(Keys.ENTER);
    tab.awaitText("#details", "Lends to g-1 0 slots g-49 40 slots");
    assertThat(tab.text("#details")).contains("128 slots at 2 sites");
  }

  @Test
  void sitesComeInPages() {
    tab.go("sites");
    tab.awaitText(".pager", "1–50 of 100");
    tab.find(".pager a + a").click();
    tab.awaitText("#sites", "g-50/s-2");
    tab.fill("search", "g-7/");
    tab.await(
        "two are left", () -> tab.texts("#sites tbody th").equals(List.of("g-7/s-1", "g-7/s-2")));
  }
}
