package org.intergrid.server.client;

import tools.jackson.databind.JsonNode;

/** A job as the server last described it. {@link #json} has every field. */
public record Job(JsonNode json) {
  public String id() {
    return json.path("id").asString();
  }

  /** One of waiting, ready, scheduled, running, done, refused, aborted and cancelled. */
  public String state() {
    return json.path("state").asString();
  }

  public boolean hasEnded() {
    return !json.path("end").isNull();
  }

  /** Whether it is done, with no exit status other than zero. */
  public boolean succeeded() {
    return state().equals("done") && json.path("exit_code").asInt(0) == 0;
  }

  /**
   * Whether no program runs for it, since no site of the deployment, or of a peer that lends to its
   * grid, has a real driver.
   */
  public boolean isSimulated() {
    return json.path("simulated").asBoolean(false);
  }

  /** As "grid/site". Empty until it runs. */
  public String site() {
    return json.path("site").stringValueOpt().orElse("");
  }
}
