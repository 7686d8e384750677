package org.intergrid.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.broker.catalogue.ReplicaNames;
import org.intergrid.server.http.Json;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** {@code intergrid replica}. */
@Command(description = "Shows and changes a live server's replica catalogue.")
@SuppressWarnings("NullAway.Init")
final class ReplicaCommand {
  @Spec private CommandSpec spec;

  @Command(description = "Lists logical files, with a line for each copy.")
  void list(
      @Mixin ClientFlags server,
      @Parameters(paramLabel = "NAME", arity = "0..1", description = "It may have * and ?.")
          @Nullable String name,
      @Option(
              names = "--site",
              paramLabel = "GRID/SITE",
              description = "Only those with a copy there.")
          @Nullable String site,
      @Option(names = "--owner", paramLabel = "USER", description = "Only this user's.")
          @Nullable String owner) {
    ListFilters filters = new ListFilters().and("name", name).and("site", site).and("owner", owner);
    List<JsonNode> replicas = server.replicas(client -> client.list(filters.toMap()));
    show(server, Json.array().addAll(replicas), replicas);
  }

  @Command(
      description = "Adds copies and attributes to a logical file, which is made if it is new.")
  void add(
      @Mixin ClientFlags server,
      @Parameters(paramLabel = "NAME") String name,
      @Option(
              names = "--site",
              paramLabel = "GRID/SITE[=PATH]",
              description = "A copy, whose path is the name if none is given. May be repeated.")
          @Nullable List<String> sites,
      @Option(names = "--attribute", paramLabel = "NAME=VALUE", description = "May be repeated.")
          @Nullable Map<String, String> attributes) {
    Map<String, String> copies = new LinkedHashMap<>();
    for (String copy : sites == null ? List.<String>of() : sites) {
      String[] parts = copy.split("=", 2);
      copies.put(parts[0], parts.length == 2 ? parts[1] : ReplicaNames.bare(name));
    }
    JsonNode replica =
        server.replicas(
            client -> client.add(name, copies, attributes == null ? Map.of() : attributes));
    show(server, replica, List.of(replica));
  }

  @Command(description = "Forgets a logical file, or one copy. No file at a site is touched.")
  void remove(
      @Mixin ClientFlags server,
      @Parameters(paramLabel = "NAME") String name,
      @Option(names = "--site", paramLabel = "GRID/SITE", description = "Only the copy there.")
          @Nullable String site) {
    server.replicas(
        client -> {
          if (site == null) {
            client.remove(name);
          } else {
            client.remove(name, site);
          }
          return name;
        });
  }

  @Command(description = "Saves an output that a job has registered.")
  void get(
      @Mixin ClientFlags server,
      @Parameters(paramLabel = "NAME") String name,
      @Option(names = "--out", paramLabel = "FILE", required = true, description = "Where.")
          Path out) {
    server.replicas(
        client -> {
          client.save(name, out);
          return out;
        });
  }

  private void show(ClientFlags server, JsonNode json, List<JsonNode> replicas) {
    server.print(spec.commandLine().getOut(), json, table(replicas));
  }

  private static String table(List<JsonNode> replicas) {
    ArrayNode rows = Json.array();
    for (JsonNode replica : replicas) {
      Map<String, String> places = new LinkedHashMap<>();
      if (replica.path("stored").isObject()) {
        places.put("(any)", "the output of " + replica.at("/stored/job").asString());
      }
      replica
          .path("sites")
          .properties()
          .forEach(copy -> places.put(copy.getKey(), copy.getValue().asString()));
      List<String> attributes =
          replica
              .path("attributes")
              .propertyStream()
              .map(each -> each.getKey() + "=" + each.getValue().asString())
              .toList();
      places.forEach(
          (site, path) ->
              rows.addObject()
                  .set("name", replica.path("name"))
                  .set("owner", replica.path("owner"))
                  .put("site", site)
                  .put("path", path)
                  .put("attributes", String.join(",", attributes)));
    }
    return rows.isEmpty()
        ? "No replicas.\n"
        : TerminalText.table(rows, "name", "owner", "site", "path", "attributes");
  }
}
