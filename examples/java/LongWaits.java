import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.events.BookingMove;
import org.intergrid.sim.results.events.JobEnd;
import org.intergrid.sim.results.events.MetricReport;
import org.intergrid.sim.results.events.RunListener;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;

/** How many jobs wait for over an hour, and how often are bookings moved? It is a plug-in too. */
public final class LongWaits implements RunListener {
  private final Map<String, Integer> byGrid = new TreeMap<>();
  private long moves;

  @Override
  public void onJobEnd(JobEnd end) {
    boolean late = end.startMs() != Times.NEVER && end.waitMs() > Times.HOUR;
    byGrid.merge(end.job().grid(), late && end.job().measured() ? 1 : 0, Integer::sum);
  }

  @Override
  public void onMove(BookingMove move) {
    moves++;
  }

  @Override
  public void report(MetricReport metrics) {
    byGrid.forEach((grid, count) -> metrics.put("grid:" + grid, "long_waits", count));
    metrics.put("long_waits", byGrid.values().stream().mapToInt(count -> count).sum());
    metrics.put("moves", moves);
  }

  public static void main(String[] arguments) {
    ScenarioBuilder scenario =
        ScenarioBuilder.fromFile(Path.of(arguments[0])).listener(LongWaits::new);
    Summary summary = Simulation.of(scenario.build()).run();
    System.out.printf("%.0f long waits%n", summary.customMetric("long_waits").orElseThrow());
  }
}
