package org.intergrid.sim.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.intergrid.sim.scenario.ScenarioSource;
import org.intergrid.testing.ReportPart;
import org.intergrid.testing.ReportPart.Bounds;
import org.intergrid.testing.SharedBrowser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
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

  private static final Axis GAPS = Axis.parse("grids.*.sites.s.workload.mean-gap=2h,20m,1h");
  private static final String SECOND = "fill='#e69f00'";
  private static final String THIRD = "fill='#009e73'";

  @RegisterExtension final SharedBrowser page = new SharedBrowser();
  @TempDir Path folder;

  private void open(List<Axis> axes, int seeds, String baseline) throws IOException {
    open(axes, seeds, baseline, Workers.threads(1));
  }

  private void open(List<Axis> axes, int seeds, String baseline, Workers workers)
      throws IOException {
    Path file = Files.writeString(folder.resolve("s.yaml"), SCENARIO);
    ScenarioSource source = new ScenarioSource(file, List.of("max-hops=1"), null, null, List.of());
    new Sweep(source, axes, seeds, baseline).run(folder, false, workers, (done, total) -> {});
    page.openReport(folder);
  }

  /** Leaves out the legend's keys, and sorts from left to right. */
  private static List<Bounds> plotted(ReportPart card, String attribute) {
    return card.shapes(attribute).stream()
        .filter(shape -> shape.top() > 25)
        .sorted(Comparator.comparingDouble(Bounds::left))
        .toList();
  }

  @Test
  void drawsEveryChoiceAndKeepsNamesAsText() throws IOException {
    open(
        List.of(
            Axis.parse("grids.*.sites.s.scheduler=easy,fcfs"),
            Axis.parse("grids.*.sites.s.workload.slots=1,2")),
        2,
        "plain");
    page.part("body").evaluate(TRY_EVERY_CHOICE);

    assertThat(page.part("header").text()).contains("--set max-hops=1");
    ReportPart differences = page.card("Difference from plain");
    assertThat(differences.labels()).contains("<b>larger", "easy", "fcfs");
    assertThat(differences.text())
        .contains("Completed counts differ", "jobs: fewer, scheduler=easy, slots=1;");
    assertThat(differences.choose("Along", "grids.*.sites.s.workload.slots").labels())
        .contains("fewer, scheduler=easy", "fewer, scheduler=fcfs");
    assertThat(page.card("Every point").rows()).hasSize(12);
    ReportPart groups = page.card("Means, by group");
    assertThat(groups.choices("By")).contains("grid", "site", "width");
    assertThat(groups.choices("Measure")).contains("p95 wait", "Owned utilisation");
    assertThat(groups.text()).contains("<img src=x");
    assertThat(page.part("body").<Long>evaluate("return part.querySelectorAll('img, b').length"))
        .isZero();
  }

  @Test
  void oneSeedAndNoKeyGivePlainBars() throws IOException {
    open(List.of(), 1, null);

    assertThat(page.card("Means").savedLabels())
        .contains("plain", "fewer", "Alternative", "One run at each point.");
    assertThat(page.card("Every point").text()).doesNotContain(" to ", "Difference");
  }

  @Test
  void durationsAreToScaleAndASavedFigureNamesItsGroupAndBaseline() throws IOException {
    open(List.of(GAPS), 2, "plain");

    ReportPart means = page.card("Means");
    List<Bounds> symbols = plotted(means, SECOND);
    assertThat(symbols).hasSize(3);
    assertThat(
            (symbols.get(1).centre() - symbols.get(0).centre())
                / (symbols.get(2).centre() - symbols.get(0).centre()))
        .as("1h, between 20m and 2h")
        .isCloseTo(0.4, within(0.01));
    assertThat(means.hover(0.94, 0.5)).startsWith("mean-gap=2h");
    assertThat(page.card("Every point").press(GAPS.key()).rows().get(0)).contains("| 20m |");

    List<String> saved =
        page.card("Difference from plain").choose("Group", "kind:local").savedLabels();
    assertThat(saved)
        .contains(
            "Mean wait, difference from plain: local jobs",
            "Scenario s, max-hops=1, seeds 1 to 2.",
            "mean-gap (min)");
    assertThat(saved).anyMatch(label -> label.matches("Mean wait, difference \\((min|h)\\)"));
  }

  @Test
  void anAlternativeKeepsItsColourAndWhiskersStayOnTheirBars() throws IOException {
    open(List.of(GAPS), 2, "plain");

    for (String title :
        List.of(
            "Means",
            "Difference from plain",
            "Means, by group",
            "Difference from plain, by group")) {
      assertThat(
              page.card(title)
                  .<List<String>>evaluate(
                      """
          const {series} = echarts.getInstanceByDom(part.querySelector('.chart > div')).getOption();
          return args.map(name => series.find(each => each.name === name).color);
          """,
                      "<b>larger",
                      "fewer"))
          .as(title)
          .containsExactly("#e69f00", "#009e73");
    }

    ReportPart groups = page.card("Means, by group").choose("Measure", "Makespan").toggle("plain");
    List<Bounds> bars =
        Stream.of(SECOND, THIRD).flatMap(colour -> plotted(groups, colour).stream()).toList();
    List<Bounds> stems =
        plotted(groups, "stroke='#1c2433'").stream().filter(line -> line.width() == 0).toList();
    assertThat(bars).hasSize(4);
    assertThat(stems)
        .hasSize(4)
        .allMatch(
            stem -> bars.stream().anyMatch(bar -> Math.abs(bar.centre() - stem.centre()) < 0.5));
    assertThat(groups.savedLabels()).contains("fewer").doesNotContain("plain");
  }

  @Test
  void aSavedFigureSaysWhichPointsLostRunsOrCompletedOtherJobs() throws IOException {
    Workers firstFails =
        (experiment, runs, results) ->
            Workers.threads(1)
                .run(
                    experiment,
                    runs,
                    (result, index) ->
                        results.accept(index == 0 ? RunResult.error("planted") : result, index));
    open(List.of(), 3, "plain", firstFails);

    assertThat(String.join(" ", page.card("Means").savedLabels()))
        .contains("Runs that failed are left out: plain has 2 of 3.", "different jobs: fewer.")
        .doesNotContain("no value");
    assertThat(page.card("Difference from plain").text()).contains("plain has 2 of 3");
    assertThat(page.card("Means, by group").choose("By", "kind").text())
        .as("there are no requests")
        .contains("no value");
  }

  @Test
  void twelveValuesAreInOrderWithAColourEachAndSharedChoicesAreNamed() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("s.yaml"), SCENARIO.substring(0, SCENARIO.indexOf("  <b>larger")));
    List<Axis> axes =
        List.of(
            Axis.parse("grids.*.sites.s.slots=13,2,3,4,5,6,7,8,9,10,11,12"),
            Axis.parse("max-hops=2"));
    new Sweep(new ScenarioSource(file, List.of(), null, null, List.of()), axes, 1, null)
        .run(folder, false, Workers.threads(1), (done, total) -> {});
    page.openReport(folder);

    ReportPart groups = page.card("Means, by group");
    assertThat(groups.savedLabels())
        .containsSubsequence("slots=2", "slots=12", "slots=13")
        .contains("Scenario s, alternative plain, max-hops=2, seed 1.");
    assertThat(
            groups.<List<String>>evaluate(
                """
        const {series} = echarts.getInstanceByDom(part.querySelector('.chart > div')).getOption();
        return series.filter(each => each.type === 'bar').map(each => each.color);
        """))
        .hasSize(12)
        .doesNotHaveDuplicates()
        .allMatch(colour -> colour.matches("#[0-9a-f]{6}"));
  }
}
