package org.intergrid.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.server.Deployment;
import org.intergrid.server.HistoryOptions;
import org.intergrid.server.ServeOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code intergrid serve}. */
@Command(description = "Runs a scenario's grids live, behind a web API and a dashboard.")
@SuppressWarnings("NullAway.Init")
final class ServeCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private ScenarioOptions scenario;

  @Option(
      names = "--data",
      required = true,
      paramLabel = "DIR",
      description = "The folder for the token, the logs and the embedded journal.")
  private Path data;

  @Option(
      names = "--port",
      paramLabel = "N",
      description =
          "Of the web API; 7771 by default, and 0 for any. Further nodes take the next ones.")
  private int port = ServeOptions.DEFAULT_PORT;

  @Option(
      names = "--address",
      paramLabel = "HOST",
      description =
          "Where the web API listens; that of --bind by default. Off loopback it needs --certs.")
  private @Nullable String address;

  @Option(names = "--nodes", paramLabel = "N", description = "How many JVMs to start here.")
  private int nodes = 1;

  @Option(
      names = "--speed",
      paramLabel = "N",
      description = "Runs the scenario's workload and script too, on a clock N times as fast.")
  private @Nullable Double speed;

  @Option(
      names = "--join",
      paramLabel = "HOST:CLUSTER_PORT",
      split = ",",
      description = "Nodes of a cluster to join. It needs --journal.")
  private List<String> join = new ArrayList<>();

  @Option(
      names = "--journal",
      paramLabel = "JDBC_URL",
      description = "A PostgreSQL database, in place of the embedded journal.")
  private @Nullable String journal;

  @Option(
      names = "--bind",
      paramLabel = "HOST[:CLUSTER_PORT]",
      description = "Where other nodes reach this one; a free loopback port by default.")
  private String bind = Endpoint.LOOPBACK.host();

  @Option(
      names = "--certs",
      paramLabel = "DIR",
      description = "Node credentials from `intergrid certs node`, which turn on TLS.")
  private @Nullable Path certs;

  @Option(
      names = "--drive",
      paramLabel = "GRID/SITE",
      split = ",",
      description = "The sites whose drivers run here; '*', or none with --join, by default.")
  private @Nullable List<String> drive;

  @Option(
      names = "--rate-limit",
      paramLabel = "N",
      description = "Calls a second for each caller at each node; 500 by default.")
  private int rateLimit = ServeOptions.DEFAULT_RATE_LIMIT;

  @Option(
      names = "--retention",
      paramLabel = "DURATION",
      description = "How long the history is kept; 30d by default.")
  private @Nullable String retention;

  @Override
  public Integer call() {
    try (Deployment deployment = new Deployment(options())) {
      Runtime.getRuntime().addShutdownHook(new Thread(deployment::close, "stop-serving"));
      deployment.onNodeEvent(event -> spec.commandLine().getErr().println(event.describe()));
      deployment.start();
      announce(deployment);
      deployment.awaitEnd();
    }
    return 0;
  }

  private ServeOptions options() {
    Endpoint cluster = Endpoint.parse(bind);
    List<String> driven = join.isEmpty() ? List.of("*") : List.of();
    return new ServeOptions(
        scenario.source(),
        data.toAbsolutePath(),
        new Endpoint(address == null ? cluster.host() : address, port),
        cluster,
        nodes,
        join.stream().map(Endpoint::parse).toList(),
        journal,
        certs == null ? null : certs.toAbsolutePath(),
        speed,
        drive == null ? driven : drive.stream().filter(site -> !site.isEmpty()).toList(),
        rateLimit,
        history());
  }

  private HistoryOptions history() {
    return retention == null
        ? HistoryOptions.DEFAULT
        : new HistoryOptions(FlagValues.durationMs("--retention", retention), false);
  }

  private void announce(Deployment deployment) {
    deployment.warnings().forEach(spec.commandLine().getErr()::println);
    PrintWriter out = spec.commandLine().getOut();
    // A browser keeps the part after the # to itself, so the token is in no request line.
    out.println("Dashboard  " + deployment.urls().get(0) + "/#token=" + deployment.token());
    out.println("API        " + String.join("  ", deployment.urls()));
    out.println("Token      " + data.resolve("token"));
    out.println("Nodes      " + data.resolve("cluster.json"));
    if (speed == null && deployment.hasWorkload()) {
      out.println("The scenario's workload and script are not run; add --speed 1 to run them.");
    }
    out.flush();
  }
}
