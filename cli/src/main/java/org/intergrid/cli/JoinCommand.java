package org.intergrid.cli;

import java.nio.file.Path;
import org.intergrid.cluster.farm.Farm;
import org.intergrid.cluster.journal.Database;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.node.ClusterOptions;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.stepped.JoiningHost;
import org.intergrid.protocol.BadInput;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code intergrid join}. */
@Command(
    name = "join",
    description = "Lend this host to a run or a sweep on another, until it ends.")
final class JoinCommand implements Runnable {
  @Parameters(paramLabel = "HOST:PORT", description = "The --bind of the run or the sweep.")
  private String target = "";

  @Option(
      names = "--journal",
      paramLabel = "JDBC_URL",
      description = "The run's PostgreSQL journal. Leave it out to join a sweep.")
  private @Nullable String journal;

  @Option(names = "--nodes", paramLabel = "N", description = "How many JVMs to start. Default: 1.")
  private int nodes = 1;

  @Option(names = "--bind", paramLabel = "HOST[:PORT]", description = ClusterFlags.BIND)
  private @Nullable String bind;

  @Option(names = "--certs", paramLabel = "DIR", description = ClusterFlags.CERTS)
  private @Nullable Path certs;

  @Option(names = "--logs", paramLabel = "DIR", description = "For the nodes' logs. Default: logs.")
  private Path logs = Path.of("logs");

  @Override
  public void run() {
    Endpoint seed = Endpoint.parse(target);
    if (seed.port() == 0) {
      throw new BadInput("'" + target + "' has no port; write HOST:PORT");
    }
    if (nodes < 1) {
      throw new BadInput("--nodes: give 1 or more");
    }
    ClusterOptions cluster = new ClusterOptions(nodes, 0, ClusterFlags.endpoint(bind), certs);
    cluster.checkCanReach(seed);
    if (journal == null) {
      Farm.join(seed, cluster, logs);
      return;
    }
    try (Journal shared = Journal.open(Database.postgres(journal, System.getenv()))) {
      new JoiningHost(shared, seed)
          .serve(cluster, new ScenarioModels(), ClusterRunner.version(), logs);
    }
  }
}
