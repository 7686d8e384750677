package org.intergrid.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.intergrid.server.http.Json;
import org.intergrid.server.http.OpenApi;
import org.intergrid.testing.Await;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Calls the API, and fails the test if a reply is not as the OpenAPI document says. */
public final class CheckedClient {
  /** The operations that have given a checked reply other than an error, in this JVM. */
  private static final Set<String> ANSWERED = ConcurrentHashMap.newKeySet();

  private static final Duration PATIENCE = Duration.ofSeconds(120);
  private static volatile OpenApi api;

  /** A reply. Its JSON is missing if it is of another type. */
  public record Answer(int status, JsonNode json, String text, HttpHeaders headers) {
    public JsonNode expect(int wanted) {
      assertThat(status).as(text).isEqualTo(wanted);
      return json;
    }

    /** The detail of the problem. */
    public String refusal(int wanted) {
      return expect(wanted).path("detail").asString();
    }
  }

  private final String url;
  private final HttpClient http;

  CheckedClient(String url, SSLContext tls, String token) {
    this.url = url;
    http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).sslContext(tls).build();
    if (api == null) {
      HttpRequest request =
          request(
              "GET",
              "/api/v1/openapi.json",
              BodyPublishers.noBody(),
              "Authorization",
              "Bearer " + token);
      api = new OpenApi((ObjectNode) Json.parse(exchange(request, BodyHandlers.ofString()).body()));
    }
  }

  /** Fails unless each operation of these parts of the document has given a checked reply. */
  public static void assertEveryRouteAnswered(String... parts) {
    List<String> operations =
        api.document()
            .path("paths")
            .valueStream()
            .flatMap(JsonNode::valueStream)
            .filter(operation -> List.of(parts).contains(operation.at("/tags/0").asString()))
            .map(operation -> operation.path("operationId").asString())
            .toList();
    assertThat(operations).isNotEmpty().isSubsetOf(ANSWERED);
  }

  /** One field of each item of a page. */
  public static List<String> column(JsonNode page, String field) {
    return page.path("items").valueStream().map(item -> item.path(field).asString()).toList();
  }

  /** Creates a DVE, and returns its path once it is in a state. */
  public String dve(String request, String state) {
    String path = "/api/v1/dves/" + post("/api/v1/dves", request).expect(201).path("id").asString();
    awaitState(path, state);
    return path;
  }

  public JsonNode awaitState(String path, String state) {
    JsonNode dve = await(path, json -> json.path("state").asString().matches(state + "|ended"));
    assertThat(dve.path("state").asString()).as("%s", dve).isEqualTo(state);
    return dve;
  }

  public Answer get(String path, String... headers) {
    return send("GET", path, BodyPublishers.noBody(), headers);
  }

  /** Unchecked, since the document describes it only as its GET. */
  public HttpResponse<String> head(String path) {
    return exchange(request("HEAD", path, BodyPublishers.noBody()), BodyHandlers.ofString());
  }

  public Answer post(String path, String json, String... headers) {
    return send("POST", path, BodyPublishers.ofString(json), headers);
  }

  public Answer put(String path, String json, String... headers) {
    return send("PUT", path, BodyPublishers.ofString(json), headers);
  }

  public Answer delete(String path, String... headers) {
    return send("DELETE", path, BodyPublishers.noBody(), headers);
  }

  /** What a path gives, once it is as wanted. */
  public JsonNode await(String path, Predicate<JsonNode> wanted) {
    AtomicReference<JsonNode> last = new AtomicReference<>();
    Await.until(
        PATIENCE,
        () -> path + " gives what is wanted, and not " + last.get(),
        () -> {
          last.set(get(path).json);
          return wanted.test(last.get());
        });
    return last.get();
  }

  /** The events of a stream, which is open when this returns. */
  public Stream<JsonNode> events(String path) {
    HttpResponse<Stream<String>> stream =
        exchange(request("GET", path, BodyPublishers.noBody()), BodyHandlers.ofLines());
    assertThat(stream.statusCode()).isEqualTo(200);
    schema(operation("GET", path), stream);
    JsonNode event = api.document().at("/components/schemas/Event");
    return stream
        .body()
        .filter(line -> line.startsWith("data: "))
        .map(line -> checked(event, Json.parse(line.substring("data: ".length()))));
  }

  public Answer send(String method, String path, BodyPublisher body, String... headers) {
    HttpResponse<String> reply =
        exchange(request(method, path, body, headers), BodyHandlers.ofString());
    JsonNode schema = schema(operation(method, path), reply);
    boolean isJson = reply.headers().firstValue("Content-Type").orElse("").contains("json");
    JsonNode json = isJson ? checked(schema, Json.parse(reply.body())) : MissingNode.getInstance();
    return new Answer(reply.statusCode(), json, reply.body(), reply.headers());
  }

  private static JsonNode checked(JsonNode schema, JsonNode json) {
    assertThat(api.faults(schema, json)).as("faults of %s", json).isEmpty();
    return json;
  }

  private static JsonNode operation(String method, String path) {
    String bare = path.split("\\?")[0];
    JsonNode paths = api.document().path("paths");
    JsonNode item =
        paths.has(bare)
            ? paths.path(bare)
            : paths
                .propertyStream()
                .filter(entry -> bare.matches(entry.getKey().replaceAll("\\{\\w+}", "[^/]+")))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(MissingNode.getInstance());
    return item.path(method.toLowerCase(Locale.ROOT));
  }

  private static JsonNode schema(JsonNode operation, HttpResponse<?> reply) {
    JsonNode described = operation.path("responses").path(Integer.toString(reply.statusCode()));
    if (reply.statusCode() < 400) {
      assertThat(described.isMissingNode()).as("%s is not in the document", reply).isFalse();
      ANSWERED.add(operation.path("operationId").asString());
    } else if (described.isMissingNode()) {
      described = api.document().at("/components/responses/Problem");
    }
    String type = reply.headers().firstValue("Content-Type").orElse("").split(";")[0];
    JsonNode content = described.path("content");
    if (!content.isMissingNode() || !type.isEmpty()) {
      assertThat(content.propertyNames()).as("the types of %s", reply).contains(type);
    }
    return content.path(type).path("schema");
  }

  private HttpRequest request(String method, String path, BodyPublisher body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path)).timeout(PATIENCE).method(method, body);
    return (headers.length == 0 ? request : request.headers(headers)).build();
  }

  private <T> HttpResponse<T> exchange(HttpRequest request, BodyHandler<T> body) {
    try {
      return http.send(request, body);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
