package org.intergrid.sim.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.intergrid.sim.audit.Transcript;
import org.intergrid.testing.ReportPart;
import org.intergrid.testing.SharedBrowser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class TradeReportTest {

  @RegisterExtension final SharedBrowser page = new SharedBrowser();
  @TempDir Path folder;

  @Test
  void arrowsRunFromLenderToBorrowerAsOnTheDashboard() {
    page.openReport(Reports.write(Reports.federation("borrower"), folder));

    ReportPart map = page.card("Who borrowed from whom");
    assertThat(
            map.<List<String>>evaluate(
                """
        const centre = shape => shape.getBoundingClientRect().left + shape.getBoundingClientRect().width / 2;
        const head = centre(part.querySelector('svg path[fill="#7a8494"]'));
        return [...part.querySelectorAll('svg text')].filter(text => ['lender', 'borrower'].includes(text.textContent))
          .sort((one, other) => Math.abs(centre(one) - head) - Math.abs(centre(other) - head)).map(text => text.textContent);
        """))
        .as("by distance from the arrow's head")
        .containsExactly("borrower", "lender");
  }

  @Test
  void paymentsSayWhoPaidWhomAtEachHop() {
    Transcript run =
        new Transcript()
            .grid("a")
            .grid("b")
            .site("c/s", 4)
            .contract(-1, "a", "b", 4)
            .contract(-1, "b", "c", 4)
            .request("far", "a>b>c", "c/s", 4, 110, 1000)
            .request("near", "b>c", "c/s", 4, 1110, 2000);
    page.openReport(Reports.write(run, folder));

    assertThat(page.card("Who paid whom").rows()).containsExactly("b | c | 2.00", "a | b | 1.00");
    assertThat(page.card("Payments").labels()).contains("b paid c", "a paid b");
    assertThat(page.card("Flows").rows()).containsExactlyInAnyOrder("c | a | 1", "c | b | 1");
  }

  @Test
  void totalsAndColoursComeFromEveryFlow() {
    // Each grid lends an hour to all after it, and the last one's large loan still leaves it in
    // debt.
    Transcript run = new Transcript();
    for (int lender = 0; lender < 40; lender++) {
      run.site("g" + lender + "/s", 100);
      for (int borrower = lender + 1; borrower < 40; borrower++) {
        lend(run, lender, borrower, 1);
      }
    }
    lend(run, 39, 0, 30);
    page.openReport(Reports.write(run, folder));

    assertThat(page.card("Flows").text()).contains("of 781");
    assertThat(page.card("Balances").search("g39").rows())
        .singleElement()
        .asString()
        .startsWith("g39 | 30 | 39 | -9 |");
    ReportPart net = page.card("Net lending");
    assertThat(net.shapes("fill='#e69f00'"))
        .as("net lenders, and the legend's key")
        .hasSize(20 + 1);
    assertThat(net.shapes("fill='#2f6fb5'")).hasSize(20 + 1);

    ReportPart map = page.card("Who borrowed from whom");
    assertThat(map.labels())
        .contains("Lender", "Borrower")
        .filteredOn(label -> label.matches("g\\d+"))
        .hasSize(80);
    assertThat(
            map.<Long>evaluate(
                "return [...part.querySelectorAll('svg path[fill^=\"#\"]')].map(path => path.getAttribute('d')).join().match(/M/g).length"))
        .as("a cell for each flow")
        .isGreaterThanOrEqualTo(781);
    map.choose("Grid", "g39");
    assertThat(map.text()).contains("of its 40 flows");
    assertThat(map.shapes("fill='#2f6fb5'")).as("g39, and the legend's key").hasSize(2);
  }

  private static void lend(Transcript run, int lender, int borrower, int slots) {
    String path = "g" + borrower + ">g" + lender;
    run.contract(-1, "g" + borrower, "g" + lender, slots)
        .request("r" + lender + "-" + borrower, path, "g" + lender + "/s", slots, 110, 3700);
  }
}
