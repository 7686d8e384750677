import java.nio.file.Path;
import java.time.Duration;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.scenario.Entries;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;

/** Builds a scenario, runs it into the folder that it is given, and prints from the summary. */
public final class RunsScenario {
  public static void main(String[] arguments) {
    Entries site =
        Entries.named("s")
            .and("slots", 8)
            .and("provisioning", Entries.policy("fixed-share").and("share", "100%"));
    Entries request = Entries.named("fits").and("grid", "a").and("duration", Duration.ofHours(1));
    Scenario scenario =
        ScenarioBuilder.named("program")
            .grid(Entries.named("a"))
            .grid(Entries.named("b"), site)
            .peering(Entries.of("borrower", "a").and("lender", "b").and("price", 2))
            .step(Duration.ZERO, "request", request.and("slots", 8))
            .step(Duration.ZERO, "request", request.and("name", "too-wide").and("slots", 9))
            .expect(Entries.of("request", "fits").and("outcome", "completed"))
            .seed(7)
            .build();
    scenario.grids().forEach(grid -> System.out.println(grid.name() + " has " + grid.slots()));
    scenario.sites().forEach(one -> System.out.println(one.name() + " has " + one.slots()));

    Summary summary = Simulation.of(scenario).run(Path.of(arguments[0]));
    System.out.println("passed " + summary.passed() + ", violations " + summary.violations());
    for (Outcome outcome : Outcomes.ALL) {
      System.out.println(Outcomes.word(outcome) + " " + summary.all().count(outcome));
    }
    System.out.println("wait " + summary.groupsOf("grid").get("a").metric(Metric.MEAN_WAIT));
    for (var trade : summary.trades()) {
      System.out.println(
          trade.borrower() + " paid " + trade.lender() + " " + Money.format(trade.paid()));
    }
    summary.reasons().forEach(why -> System.out.println(why.count() + " " + why.outcome()));
    System.out.println("skipped " + summary.host().skipped());
    System.out.println("broker jobs " + summary.brokerJobs().submitted());
    try {
      ScenarioBuilder.fromText("grdis: []").build();
    } catch (BadInput expected) {
      System.out.println("a misspelt key is bad input");
    }
  }
}
