package org.intergrid.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.intergrid.protocol.units.Quantities;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The part of a list that a caller asked for. Items are in the order of a unique key, and a page
 * starts after a key, so items that come and go meanwhile shift nothing.
 *
 * @param after the last key of the page before, or empty
 */
public record Page(String after, int limit) {
  static final int DEFAULT_LIMIT = 100;
  static final int MOST = 1000;

  public static Page of(Call call) {
    int limit =
        call.query("limit")
            .map(text -> Problem.reading("limit", () -> Quantities.count(text)))
            .orElse(DEFAULT_LIMIT);
    if (limit < 1 || limit > MOST) {
      throw Problem.badRequest("limit: must be from 1 to " + MOST);
    }
    try {
      byte[] after = Base64.getUrlDecoder().decode(call.query("after").orElse(""));
      return new Page(new String(after, UTF_8), limit);
    } catch (IllegalArgumentException e) {
      throw Problem.badRequest("after: give the 'next' value of the page before");
    }
  }

  public <T> Reply reply(
      Collection<T> all, Function<T, String> key, Function<T, ? extends JsonNode> view) {
    List<Map.Entry<String, T>> rest =
        all.stream()
            .map(item -> Map.entry(key.apply(item), item))
            .filter(entry -> entry.getKey().compareTo(after) > 0)
            .sorted(Map.Entry.comparingByKey())
            .limit(limit + 1L)
            .toList();
    ObjectNode page = Json.object();
    ArrayNode items = page.putArray("items");
    rest.stream().limit(limit).forEach(entry -> items.add(view.apply(entry.getValue())));
    if (rest.size() > limit) {
      byte[] last = rest.get(limit - 1).getKey().getBytes(UTF_8);
      page.put("next", Base64.getUrlEncoder().withoutPadding().encodeToString(last));
    } else {
      page.putNull("next");
    }
    return Reply.json(200, page);
  }
}
