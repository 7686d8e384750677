package org.intergrid.server.client;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.intergrid.protocol.CouldNotFinish;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The replica catalogue's client. A refusal is an {@link ApiClient.Refused}. */
public final class ReplicaClient {
  private static final String REPLICAS = "/api/v1/replicas";

  private final ApiClient api;

  public ReplicaClient(ApiClient api) {
    this.api = api;
  }

  /** The logical files that pass some filters: {@code name}, {@code site} or {@code owner}. */
  public List<JsonNode> list(Map<String, String> filters) {
    return api.list(REPLICAS + ApiClient.query(filters));
  }

  /** Adds copies, as a path for each site, and attributes. Returns the file as it now is. */
  public JsonNode add(String name, Map<String, String> copies, Map<String, String> attributes) {
    ObjectNode body = ApiClient.JSON.createObjectNode().put("name", name);
    copies.forEach(body.putObject("sites")::put);
    attributes.forEach(body.putObject("attributes")::put);
    return api.call("POST", REPLICAS, body, Map.of());
  }

  /** Forgets a name with all its copies. */
  public void remove(String name) {
    api.call("DELETE", REPLICAS + ApiClient.query(Map.of("name", name)), null, Map.of());
  }

  /** Forgets one copy. */
  public void remove(String name, String site) {
    api.call(
        "DELETE", REPLICAS + ApiClient.query(Map.of("name", name, "site", site)), null, Map.of());
  }

  /** Saves an output that a job has registered. A file that is there is replaced. */
  public void save(String name, Path file) {
    String query = ApiClient.query(Map.of("name", name));
    try (InputStream in =
        api.open("GET", REPLICAS + "/file" + query, BodyPublishers.noBody(), Map.of())) {
      long sizeBytes = api.get(REPLICAS + query).at("/items/0/stored/size").asLong(-1);
      new LocalTarget(file, "overwrite").write(in, sizeBytes);
    } catch (IOException e) {
      throw new CouldNotFinish("could not save " + name + " as " + file + ": " + e, e);
    }
  }
}
