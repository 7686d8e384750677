package org.intergrid.server.client;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** A DVE as the server last described it. {@link #json} has every field. */
public record Dve(JsonNode json) {
  public String id() {
    return json.path("id").asString();
  }

  /** One of acquiring, starting, running, ending and ended. */
  public String state() {
    return json.path("state").asString();
  }

  public boolean isRunning() {
    return state().equals("running");
  }

  public boolean hasEnded() {
    return state().equals("ended");
  }

  public int slots() {
    return json.path("slots").asInt();
  }

  /** Each as "grid/site". */
  public List<String> sites() {
    return json.path("sites").valueStream().map(JsonNode::asString).toList();
  }

  /** Empty until it has ended. */
  public String outcome() {
    return json.path("outcome").isString() ? json.path("outcome").asString() : "";
  }
}
