package org.intergrid.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.distribution.DistributionStatisticConfig;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.intergrid.cluster.live.LiveCluster;
import org.intergrid.cluster.live.LiveHost;
import org.intergrid.drivers.host.Daemons;
import org.intergrid.server.directory.Components;
import org.intergrid.server.http.Json;
import org.intergrid.server.http.Reply;

/** What Prometheus reads: this node's own figures, and each grid's. */
public final class Metrics {
  private static final double[] BUCKETS_NS = {1e6, 5e6, 1e7, 25e6, 1e8, 25e7, 1e9, 5e9};
  private static final int PATIENCE_SECONDS = 5;

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Components components;
  private final MultiGauge dves;
  private final MultiGauge slots;
  private final MultiGauge peersUp;
  private final MultiGauge peerCertificates;
  private final PeerHealth peers = new PeerHealth();

  public Metrics(Components components) {
    this.components = components;
    LiveHost host = components.host();
    registry.config().meterFilter(new LatencyBuckets());
    new JvmMemoryMetrics().bindTo(registry);
    new JvmThreadMetrics().bindTo(registry);
    new ProcessorMetrics().bindTo(registry);
    new UptimeMetrics().bindTo(registry);
    Gauge.builder("intergrid.components", host::components)
        .description("Components running on this node")
        .register(registry);
    Gauge.builder("intergrid.nodes", () -> host.members().size())
        .description("Members of the cluster")
        .register(registry);
    FunctionCounter.builder("intergrid.journal.rows", host, LiveHost::rowsWritten)
        .description("Journal rows that this node has written")
        .register(registry);
    dves = MultiGauge.builder("intergrid.dves").description("DVEs by state").register(registry);
    slots = MultiGauge.builder("intergrid.slots").description("Slots by state").register(registry);
    peersUp =
        MultiGauge.builder("intergrid.peer.up")
            .description("Whether a peer takes this node's messages")
            .register(registry);
    peerCertificates =
        MultiGauge.builder("intergrid.peer.certificate.expiry")
            .baseUnit("seconds")
            .description("When the credentials from a peer run out, in Unix time")
            .register(registry);
    measure(host.cluster());
  }

  private void measure(LiveCluster cluster) {
    for (LiveCluster.MessageRoute route : LiveCluster.MessageRoute.values()) {
      FunctionCounter.builder("intergrid.messages", cluster, node -> node.messagesSent(route))
          .tag("to", Json.word(route))
          .description("Messages that this node has sent to components")
          .register(registry);
    }
    FunctionCounter.builder("intergrid.shard.moves", cluster, LiveCluster::shardMoves)
        .description("Shards that this node has taken over from others")
        .register(registry);
    Gauge.builder("intergrid.shards", cluster::shards)
        .description("Shards on this node")
        .register(registry);
    Gauge.builder("intergrid.node.drained", () -> cluster.isDrained() ? 1 : 0)
        .description("Whether this node is to host no components")
        .register(registry);
    cluster
        .certificateEnds()
        .ifPresent(
            ends ->
                Gauge.builder("intergrid.certificate.expiry", ends::getEpochSecond)
                    .baseUnit("seconds")
                    .description("When this node's credentials run out, in Unix time")
                    .register(registry));
    Timer writes =
        Timer.builder("intergrid.journal.write")
            .description("From handing a row to the journal until it is written")
            .register(registry);
    cluster.observeWrites(spanNs -> writes.record(spanNs, TimeUnit.NANOSECONDS));
  }

  public MeterRegistry registry() {
    return registry;
  }

  synchronized Reply scrape() {
    // While components move, the node's own figures matter most, so they do not wait for the rest.
    var health =
        orAfterPatience(() -> peers.of(components.peers()), Map.<String, PeerHealth.Finding>of());
    List<GridSummary> grids =
        orAfterPatience(
                () -> GridSummary.of(components, components.grids()), List.<GridSummary>of())
            .join();
    showPeers(health.join());
    List<MultiGauge.Row<?>> dveRows = new ArrayList<>();
    List<MultiGauge.Row<?>> slotRows = new ArrayList<>();
    for (GridSummary grid : grids) {
      grid.dves().forEach((state, count) -> dveRows.add(row(grid, state, count)));
      slotRows.add(row(grid, "asserted", grid.assertedSlots()));
      slotRows.add(row(grid, "free", grid.freeSlots()));
    }
    dves.register(dveRows, true);
    slots.register(slotRows, true);
    return Reply.bytes(
        200, "text/plain; version=0.0.4; charset=utf-8", registry.scrape().getBytes(UTF_8));
  }

  /** The work blocks, so it gets a thread of its own. */
  private static <T> CompletableFuture<T> orAfterPatience(Supplier<T> work, T otherwise) {
    return CompletableFuture.supplyAsync(work, task -> Daemons.start("metrics", task))
        .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .exceptionally(silence -> otherwise);
  }

  private void showPeers(Map<String, PeerHealth.Finding> findings) {
    List<MultiGauge.Row<?>> up = new ArrayList<>();
    List<MultiGauge.Row<?>> ends = new ArrayList<>();
    findings.forEach(
        (name, finding) -> {
          Tags peer = Tags.of("peer", name);
          up.add(MultiGauge.Row.of(peer, finding.status() == PeerHealth.PeerStatus.UP ? 1 : 0));
          if (finding.certificateEnds() != null) {
            ends.add(MultiGauge.Row.of(peer, finding.certificateEnds().getEpochSecond()));
          }
        });
    peersUp.register(up, true);
    peerCertificates.register(ends, true);
  }

  private static MultiGauge.Row<?> row(GridSummary grid, String state, long value) {
    return MultiGauge.Row.of(Tags.of("grid", grid.name(), "state", state), value);
  }

  private static final class LatencyBuckets implements MeterFilter {
    @Override
    public DistributionStatisticConfig configure(Meter.Id id, DistributionStatisticConfig config) {
      return DistributionStatisticConfig.builder()
          .serviceLevelObjectives(BUCKETS_NS)
          .build()
          .merge(config);
    }
  }
}
