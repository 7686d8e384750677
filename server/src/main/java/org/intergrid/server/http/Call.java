package org.intergrid.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.intergrid.server.identity.Caller;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One request, from a caller who may use its route. */
public final class Call {
  private final Context http;
  private final Caller caller;
  private final Route route;
  private final OpenApi api;

  Call(Context http, Caller caller, Route route, OpenApi api) {
    this.http = http;
    this.caller = caller;
    this.route = route;
    this.api = api;
  }

  public Caller caller() {
    return caller;
  }

  public String path(String name) {
    return http.pathParam(name);
  }

  public Optional<String> query(String name) {
    return Optional.ofNullable(http.queryParam(name));
  }

  /** A parameter of the query, without which the call is refused. */
  public String requiredQuery(String name) {
    return query(name).orElseThrow(() -> Problem.badRequest(name + ": is missing"));
  }

  /** The whole query, with every value that was given for each name. */
  public Map<String, List<String>> queries() {
    return http.queryParamMap();
  }

  public Optional<String> header(String name) {
    return Optional.ofNullable(http.header(name));
  }

  /** The call's Idempotency-Key, or a fresh one. */
  public String idempotencyKey() {
    String key = header("Idempotency-Key").orElseGet(() -> UUID.randomUUID().toString());
    if (key.isEmpty() || key.length() > 255) {
      throw Problem.badRequest("Idempotency-Key: must have from 1 to 255 characters");
    }
    return key;
  }

  /** This node's URL, as the caller reached it. */
  public String origin() {
    return http.scheme() + "://" + http.host();
  }

  /** Whether the caller is on this node's host. One that comes through a proxy may be anywhere. */
  public boolean isLocal() {
    String from = http.req().getRemoteAddr();
    return (from.startsWith("127.") || from.equals(http.req().getLocalAddr()))
        && Stream.of("Forwarded", "X-Forwarded-For", "X-Real-IP", "Via")
            .allMatch(name -> header(name).isEmpty());
  }

  /** The whole API's description. */
  public JsonNode openApi() {
    return api.document();
  }

  /** The body. Reading past the route's limit is a 413. */
  public InputStream body() throws IOException {
    if (http.req().getContentLengthLong() > route.maxBodyBytes()) {
      throw tooLarge();
    }
    return new FilterInputStream(http.req().getInputStream()) {
      private long left = route.maxBodyBytes();

      @Override
      public int read() throws IOException {
        int next = super.read();
        spend(next < 0 ? 0 : 1);
        return next;
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = super.read(into, offset, length);
        spend(Math.max(0, count));
        return count;
      }

      private void spend(int bytes) {
        left -= bytes;
        if (left < 0) {
          throw tooLarge();
        }
      }
    };
  }

  /** Whether more than this may be read from the body. Its length need not have been declared. */
  boolean bodyMayPass(long bytes) {
    long declared = http.req().getContentLengthLong();
    return route.maxBodyBytes() > bytes && (declared < 0 || declared > bytes);
  }

  private Problem tooLarge() {
    return new Problem(413, "the body may have at most " + route.maxBodyBytes() + " bytes");
  }

  public String text() throws IOException {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(body().readAllBytes())).toString();
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw Problem.badRequest("the body is not UTF-8; save or send it in that encoding");
    }
  }

  /** The body, which fits the route's schema. */
  public JsonNode json() throws IOException {
    JsonNode json = parse(text());
    List<String> faults = api.faults(route.bodySchema(), json);
    if (!faults.isEmpty()) {
      throw Problem.badRequest(String.join("; ", faults));
    }
    return json;
  }

  /** The body as an object, for a route that checks the keys itself. No body has no keys. */
  public ObjectNode keys() throws IOException {
    String text = text();
    if (text.isBlank()) {
      return Json.object();
    }
    if (parse(text) instanceof ObjectNode object) {
      return object;
    }
    throw Problem.badRequest("the body must be a JSON object, in { and }");
  }

  private static JsonNode parse(String text) {
    if (text.isBlank()) {
      throw Problem.badRequest("the body is empty; send JSON");
    }
    try {
      return Json.parse(text);
    } catch (JacksonException e) {
      TokenStreamLocation at = e.getLocation();
      String place =
          at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
      throw Problem.badRequest("the body is not JSON" + place + ": " + e.getOriginalMessage());
    }
  }
}
