package org.intergrid.cluster.farm;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.cluster.node.Child;
import org.intergrid.cluster.node.Children;
import org.intergrid.cluster.node.ClusterOptions;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.node.NodeSettings;
import org.intergrid.cluster.node.Scratch;

/** The worker JVMs on one machine, which share its cores. */
final class WorkerProcesses implements AutoCloseable {
  private final Scratch scratch = new Scratch();
  private final Children.Plan plan;
  private final Endpoint coordinator;
  private final List<Children> launches = new ArrayList<>();
  private int started;

  WorkerProcesses(ClusterOptions cluster, NodeSettings first, Endpoint coordinator, Path logs) {
    this.coordinator = coordinator;
    int nodes = Math.max(1, cluster.nodes());
    int threads = (Runtime.getRuntime().availableProcessors() + nodes - 1) / nodes;
    plan =
        new Children.Plan(
            WorkerNode.class,
            WorkerNode.arguments(coordinator, threads, scratch.folder()),
            first,
            logs,
            List.of(),
            Duration.ZERO);
  }

  void start(int count) {
    if (count > 0) {
      launches.add(Children.launch(plan, started, count, List.of(coordinator)));
      started += count;
    }
  }

  List<Child> all() {
    return launches.stream().flatMap(launch -> launch.all().stream()).toList();
  }

  List<Child> alive() {
    return all().stream().filter(Child::isAlive).toList();
  }

  boolean isStopping() {
    return launches.stream().anyMatch(Children::isStopping);
  }

  @Override
  public void close() {
    launches.forEach(Children::close);
    scratch.close();
  }
}
