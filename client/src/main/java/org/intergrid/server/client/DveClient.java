package org.intergrid.server.client;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.intergrid.protocol.CouldNotFinish;
import tools.jackson.databind.JsonNode;

/** Creates, follows and changes DVEs. Every change is safe against the client's own repeats. */
public final class DveClient {
  private static final String DVES = "/api/v1/dves";
  private static final Duration POLL = Duration.ofMillis(250);

  private final ApiClient api;

  public DveClient(ApiClient api) {
    this.api = api;
  }

  /**
   * Takes a request's keys, as in {@code Map.of("slots", 4, "duration", "2h")}. A key with keys of
   * its own takes a map, as in {@code "checkpoint", Map.of("every", "30m")}.
   */
  public Dve create(Map<String, ?> request) {
    return create(request, UUID.randomUUID().toString());
  }

  /** Called again with the same key, even by another process, it returns the same DVE. */
  public Dve create(Map<String, ?> request, String idempotencyKey) {
    return post(DVES, ApiClient.JSON.valueToTree(request), idempotencyKey);
  }

  public Dve show(String id) {
    return new Dve(api.get(path(id)));
  }

  /** Newest first. The filters are {@code grid}, {@code state}, {@code user} and {@code search}. */
  public List<Dve> list(Map<String, String> filters) {
    return api.list(DVES + ApiClient.query(filters)).stream().map(Dve::new).toList();
  }

  public Dve resize(String id, int slots) {
    JsonNode size = ApiClient.JSON.createObjectNode().put("slots", slots);
    return post(path(id) + "/resize", size, UUID.randomUUID().toString());
  }

  public Dve extend(String id, Duration by) {
    JsonNode span = ApiClient.JSON.createObjectNode().put("by", by.toMillis() + "ms");
    return post(path(id) + "/extend", span, UUID.randomUUID().toString());
  }

  public Dve destroy(String id) {
    return new Dve(api.call("DELETE", path(id), null, Map.of()));
  }

  /** The DVE, once it is as wanted or has ended. Throws {@link CouldNotFinish} after that long. */
  public Dve await(String id, Predicate<Dve> wanted, Duration patience) {
    long startNs = System.nanoTime();
    Dve dve = show(id);
    while (!wanted.test(dve) && !dve.hasEnded()) {
      if (Duration.ofNanos(System.nanoTime() - startNs).compareTo(patience) > 0) {
        throw new CouldNotFinish(id + " is still " + dve.state());
      }
      LockSupport.parkNanos(POLL.toNanos());
      dve = show(id);
    }
    return dve;
  }

  private Dve post(String path, JsonNode body, String idempotencyKey) {
    return new Dve(api.call("POST", path, body, Map.of("Idempotency-Key", idempotencyKey)));
  }

  private static String path(String id) {
    return DVES + "/" + ApiClient.escape(id);
  }

  /** Each step in its life, oldest first: {@code at}, {@code source} and {@code text}. */
  public List<JsonNode> story(String id) {
    return api.list(path(id) + "/story");
  }
}
