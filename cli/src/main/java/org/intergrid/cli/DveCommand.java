package org.intergrid.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.intergrid.protocol.time.Times;
import org.intergrid.server.client.Dve;
import org.intergrid.server.http.Json;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** {@code intergrid dve}. */
@Command(description = "Creates, shows and changes DVEs on a live server.")
@SuppressWarnings("NullAway.Init")
final class DveCommand {
  @Spec private CommandSpec spec;

  @Command(description = "Asks for a DVE, and prints it.")
  int create(
      @Mixin ClientFlags server,
      @Mixin DveFlags request,
      @Mixin IdempotencyKey idempotency,
      @Option(names = "--wait", description = "Waits until it runs. Exits with 3 if it never does.")
          boolean wait) {
    Map<String, Object> keys = request.keys();
    String key = idempotency.orFresh();
    Dve made = server.dves(dves -> dves.create(keys, key));
    Dve dve = wait ? await(server, made, Dve::isRunning) : made;
    print(server, dve);
    return wait && !dve.isRunning() && !dve.outcome().equals("completed")
        ? Main.COULD_NOT_FINISH
        : 0;
  }

  @Command(description = "Lists your DVEs, newest first.")
  void list(
      @Mixin ClientFlags server,
      @Option(names = "--grid", paramLabel = "NAME", description = "Only this grid's.")
          @Nullable String grid,
      @Option(
              names = "--state",
              paramLabel = "STATE",
              description = "acquiring, starting, running, ending or ended.")
          @Nullable String state,
      @Option(
              names = "--search",
              paramLabel = "TEXT",
              description = "Only those with this in their id, name or user.")
          @Nullable String search) {
    ListFilters filters =
        new ListFilters().and("grid", grid).and("state", state).and("search", search);
    List<Dve> dves = server.dves(client -> client.list(filters.toMap()));
    server.print(out(), DveText.json(dves), DveText.table(dves));
  }

  @Command(description = "Prints one DVE.")
  void show(@Mixin ClientFlags server, @Parameters(paramLabel = "ID") String id) {
    print(server, server.dves(dves -> dves.show(id)));
  }

  @Command(description = "Prints each step in a DVE's life, for as long as the history keeps it.")
  void story(@Mixin ClientFlags server, @Parameters(paramLabel = "ID") String id) {
    List<JsonNode> lines = server.dves(dves -> dves.story(id));
    server.print(out(), Json.array().addAll(lines), DveText.story(lines));
  }

  @Command(description = "Grows or shrinks a DVE.")
  void resize(
      @Mixin ClientFlags server,
      @Parameters(paramLabel = "ID") String id,
      @Option(names = "--slots", required = true, paramLabel = "N", description = "Its new size.")
          int slots) {
    print(server, server.dves(dves -> dves.resize(id, slots)));
  }

  @Command(description = "Asks for more time.")
  void extend(
      @Mixin ClientFlags server,
      @Parameters(paramLabel = "ID") String id,
      @Option(names = "--by", required = true, paramLabel = "DURATION", description = "Like 30m.")
          String by) {
    Duration more = FlagValues.duration("--by", by);
    print(server, server.dves(dves -> dves.extend(id, more)));
  }

  @Command(description = "Ends a DVE, and gives its slots back.")
  void destroy(
      @Mixin ClientFlags server,
      @Parameters(paramLabel = "ID") String id,
      @Option(names = "--wait", description = "Waits until its sites have let go.") boolean wait) {
    Dve ending = server.dves(dves -> dves.destroy(id));
    print(server, wait ? await(server, ending, Dve::hasEnded) : ending);
  }

  private static Dve await(ClientFlags server, Dve dve, Predicate<Dve> wanted) {
    return server.dves(dves -> dves.await(dve.id(), wanted, Duration.ofMillis(Times.LONGEST)));
  }

  private void print(ClientFlags server, Dve dve) {
    server.print(out(), dve.json(), DveText.fields(dve));
  }

  private PrintWriter out() {
    return spec.commandLine().getOut();
  }
}
