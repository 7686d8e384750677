package org.intergrid.sim.torture;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.broker.wire.JobState;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.HistoryEvent;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a report of a span has of work that crosses its ends. */
class SpanRowsTest {
  private static final SimulatedHistory ON_NODES =
      history(
          """
      grids:
        - name: a
          sites:
            - name: s
              provisioning: estimates
              nodes: [{names: "n[1-4]", cores: 2}]
              workload: {model: poisson, jobs: 4, slots: 3, mean-gap: 1h, mean-run: 3h, run-times: fixed}
      script:
        - {at: 0s, request: {name: x, grid: a, slots: 4, duration: 10h}}
        - {at: 2h, resize: {request: x, slots: 1}}
      """);

  @TempDir Path folder;

  private static SimulatedHistory history(String yaml) {
    return SimulatedHistory.of(Simulation.of(ScenarioBuilder.fromText(yaml).build()));
  }

  /** The slots in a file's rows, summed by id, site, start and end. */
  private Map<List<String>, Integer> slots(String file, int slots, int start) throws IOException {
    Map<List<String>, Integer> sums = new HashMap<>();
    Files.readAllLines(folder.resolve(file)).stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .forEach(
            row ->
                sums.merge(
                    List.of(row[0], row[1], row[start], row[start + 1]),
                    Integer.parseInt(row[slots]),
                    Integer::sum));
    return sums;
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "1, 3", "3, 4", "3, 24"})
  void placementsAreCutAsTheirLeasesAre(long fromHours, long toHours) throws IOException {
    ON_NODES.report(fromHours * Times.HOUR, toHours * Times.HOUR, folder);

    assertThat(slots("placements.csv", 3, 6)).isNotEmpty().isEqualTo(slots("leases.csv", 2, 3));
  }

  /** The history with one more event at a time. */
  private static SimulatedHistory with(long atMs, Address source, Message.Builder event) {
    List<HistoryEvent> events = new ArrayList<>(ON_NODES.events());
    events.add(
        HistoryEvent.newBuilder()
            .setAtMs(atMs)
            .setSource(source.toString())
            .setEvent(Wire.pack(event.build()))
            .build());
    events.sort(Comparator.comparingLong(HistoryEvent::getAtMs));
    return new SimulatedHistory(events);
  }

  @Test
  void aBrokersJobCountsThoughItIsOlderThanEveryOpenDve() {
    JobClosed.Builder job =
        JobClosed.newBuilder()
            .setId("old")
            .setState(JobState.DONE)
            .setDves(2)
            .setSubmitMs(-Times.HOUR)
            .setStartMs(Times.HOUR);

    Summary summary =
        with(4 * Times.HOUR, Address.broker("a"), job)
            .report(3 * Times.HOUR, 5 * Times.HOUR, folder);

    assertThat(summary.brokerJobs().meanWaitSeconds()).hasValue(7200);
  }

  @Test
  void aLeaseOutlastsTheReleaseOfTheHoldThatItMovedFrom() throws IOException {
    String id =
        ON_NODES.events().stream()
            .map(event -> Wire.unpack(event.getEvent()))
            .filter(LeaseStarted.class::isInstance)
            .map(event -> ((LeaseStarted) event).getId())
            .findFirst()
            .orElseThrow();

    with(Times.HOUR / 2, Address.site("a/old"), HoldReleased.newBuilder().setId(id))
        .report(0, Times.HOUR, folder);

    assertThat(slots("leases.csv", 2, 3).keySet()).anyMatch(lease -> lease.get(0).equals("x"));
  }
}
