package org.intergrid.sim.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.intergrid.sim.audit.Transcript;
import org.intergrid.testing.ReportPart;
import org.intergrid.testing.SharedBrowser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

@Tag("slow")
class FiguresInReportsTest {

  @RegisterExtension final SharedBrowser page = new SharedBrowser();
  @TempDir Path folder;

  @Test
  void aSavedFigureSaysWhatItShows() {
    page.openReport(Reports.write(Reports.federation("north"), folder));
    page.part(".toolbar").choose("Grid", "north");

    Element svg = page.card("Utilisation over time").save();
    assertThat(svg.getNamespaceURI()).isEqualTo("http://www.w3.org/2000/svg");
    assertThat(svg.getAttribute("viewBox")).startsWith("0 0 540 ");
    Map<String, List<String>> titles =
        Map.of(
            "Utilisation over time",
                List.of("Utilisation over time: grid north", "Time (min)", "Slots"),
            "Queues over time",
                List.of("Queues over time: grid north", "Time (min)", "Jobs waiting"),
            "Wait distribution",
                List.of("Wait distribution: grid north", "Wait (s)", "Share of jobs (%)"),
            "Use by place", List.of("Use by site: grid north", "Time (min)", "Site"),
            "Gantt chart", List.of("Gantt chart: site north/s", "Time (min)", "Slots"),
            "Rejections by reason", List.of("Reason", "Jobs"),
            "Net lending", List.of("Grid", "Lent less borrowed (slot-hours)"),
            "Payments", List.of("Contract", "Amount (units of money)"),
            "Waits by group", List.of("Waits by kind", "Kind", "Wait (s)", "p95 wait"));
    titles.forEach(
        (card, expected) ->
            assertThat(page.card(card).savedLabels())
                .as(card)
                .containsAll(expected)
                .contains("Scenario study, seed 1.")
                .noneMatch(label -> label.matches("\\d+[dhms].*|\\d+/\\d+|.*(Drag|Click).*")));
  }

  @Test
  void everyClassOfWaitHasItsLabel() {
    Transcript run =
        new Transcript()
            .site("a/s", 4)
            .local("a/s#1", 1, 0, 0, 10)
            .local("a/s#2", 1, 0, 400_000, 400_010);
    page.openReport(Reports.write(run, folder));

    assertThat(String.join(" ", page.card("Wait distribution").savedLabels()).replace("– ", "–"))
        .contains("0 0–0.1 0.1–1 1–5 5–15 15–60 60–180 180–480 480–1440 1440–4320 over 4320");
  }

  @Test
  void zoomedTicksAreDistinctAndInOneUnit() {
    page.openReport(
        Reports.write(new Transcript().site("a/s", 4).local("a/s#1", 4, 0, 0, 900_000), folder));
    ReportPart gantt = page.card("Gantt chart");
    assertThat(gantt.labels()).contains("Time (days)");

    gantt.drag(0.5, 0.6);
    assertThat(gantt.labels()).contains("Time after 5d (h)");
    page.part(".toolbar").type("To", "9d 30s").type("From", "9d");
    assertThat(gantt.labels())
        .contains("Time after 9d (s)")
        .containsSequence("0", "5", "10", "15", "20", "25", "30");
    assertThat(gantt.savedLabels()).contains("Gantt chart: site a/s, 9d to 9d 30s");
    assertThat(page.card("Utilisation over time").shapes("fill='#2f6fb5'"))
        .as("the steps, which are counted from 9d too")
        .anyMatch(shape -> shape.width() > 300);
    page.part(".toolbar").press("Whole run");
    assertThat(gantt.labels()).contains("Time (days)");
  }

  @Test
  void aLongReasonIsShownWhole() {
    String reason =
        "no site within reach has the labels that it needs, ".repeat(4) + "and \u0001 so on";
    page.openReport(
        Reports.write(new Transcript().site("a/s", 4).rejected("a/s#1", 9, 20, reason), folder));

    ReportPart reasons = page.card("Rejections by reason");
    assertThat(String.join(" ", reasons.labels())).contains(reason);
    assertThat(
            reasons.<Boolean>evaluate(
                """
        const frame = part.querySelector('svg').getBoundingClientRect();
        return [...part.querySelectorAll('svg text')].map(text => text.getBoundingClientRect())
          .every(box => box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom);
        """))
        .as("all text is inside the figure")
        .isTrue();
    assertThat(String.join(" ", reasons.savedLabels()))
        .contains(reason.replace('\u0001', '\ufffd'));
  }
}
