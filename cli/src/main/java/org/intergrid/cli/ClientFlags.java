package org.intergrid.cli;

import java.io.PrintWriter;
import java.util.function.Function;
import org.intergrid.broker.wire.BrokerError;
import org.intergrid.cli.live.ServerOptions;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.server.client.BrokerException;
import org.intergrid.server.client.DveClient;
import org.intergrid.server.client.JobClient;
import org.intergrid.server.client.ReplicaClient;
import org.intergrid.sim.results.Figures;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** What each subcommand of {@code dve}, {@code job} and {@code replica} takes to call a server. */
final class ClientFlags {
  @Mixin private ServerOptions server = new ServerOptions();

  @Option(names = "--json", description = "Prints JSON.")
  boolean json;

  <T> T dves(Function<DveClient, T> work) {
    return server.with(api -> work.apply(new DveClient(api)));
  }

  <T> T replicas(Function<ReplicaClient, T> work) {
    return server.with(api -> work.apply(new ReplicaClient(api)));
  }

  /** The variables RBHost and RBPort may name the server for these. */
  <T> T jobs(Function<JobClient, T> work) {
    try {
      return server.with(
          JobClient.addressIn(System.getenv()).stream().toList(),
          api -> work.apply(new JobClient(api)));
    } catch (BrokerException e) {
      String message = Figures.printable(String.valueOf(e.getMessage()));
      throw e.kind() == BrokerError.CONNECTION_ERROR
          ? new CouldNotFinish(message)
          : new BadInput(message);
    }
  }

  /** Prints an answer in whichever of its two forms was asked for. */
  void print(PrintWriter out, JsonNode answer, String text) {
    out.print(json ? answer.toPrettyString() + "\n" : text);
    out.flush();
  }
}
