package org.intergrid.server.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.InternalApi;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Calls a deployment's web API. A call that finds a node down or busy is made again, at the next
 * node if there is one, so a POST that must not happen twice needs an {@code Idempotency-Key}. Safe
 * to share among threads.
 */
public final class ApiClient {
  /** The port of a server that was given none. */
  public static final int DEFAULT_PORT = 7771;

  static final JsonMapper JSON = JsonMapper.shared();
  private static final int ROUNDS = 3;
  private static final int MOST_JSON_BYTES = 64 << 20;
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** The server's answer was a problem document. */
  public static final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final int status;

    private final String type;

    Refused(int status, String type, String detail) {
      super(detail);
      this.status = status;
      this.type = type;
    }

    /** The URI of its kind, or "about:blank". */
    public String type() {
      return type;
    }

    public int status() {
      return status;
    }
  }

  private final List<URI> nodes;
  private final @Nullable String token;
  private final HttpClient http;
  private volatile int preferred;

  /**
   * A client of one deployment.
   *
   * @param nodes such as {@code http://127.0.0.1:7771}
   * @param tls a client certificate, and the authority to trust
   */
  public ApiClient(List<URI> nodes, @Nullable String token, @Nullable SSLContext tls) {
    this.nodes = List.copyOf(nodes);
    this.token = token;
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10));
    http = (tls == null ? builder : builder.sslContext(tls)).build();
  }

  /** Makes any text safe as one segment of a path, or as a value in a query. */
  public static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** The end of a path that has these parameters, which is empty if there are none. */
  static String query(Map<String, String> parameters) {
    return parameters.isEmpty()
        ? ""
        : parameters.entrySet().stream()
            .map(each -> escape(each.getKey()) + "=" + escape(each.getValue()))
            .collect(Collectors.joining("&", "?", ""));
  }

  public JsonNode get(String path) {
    return call("GET", path, null, Map.of());
  }

  /** Every item of a paged list. */
  public List<JsonNode> list(String path) {
    List<JsonNode> items = new ArrayList<>();
    String after = "";
    do {
      JsonNode page = get(path + (path.contains("?") ? "&" : "?") + "limit=1000&after=" + after);
      page.path("items").forEach(items::add);
      after = page.path("next").isString() ? page.path("next").asString() : "";
    } while (!after.isEmpty());
    return items;
  }

  /**
   * Sends JSON, and returns the JSON of the answer.
   *
   * @throws Refused if the answer is an error
   * @throws CouldNotFinish if no node answers
   */
  public JsonNode call(
      String method, String path, @Nullable JsonNode body, Map<String, String> headers) {
    Map<String, String> all = new HashMap<>(headers);
    all.put("Content-Type", "application/json");
    BodyPublisher content =
        body == null ? BodyPublishers.noBody() : BodyPublishers.ofString(body.toString());
    try (InputStream answer = open(method, path, content, all)) {
      return JSON.readTree(new String(answer.readNBytes(MOST_JSON_BYTES), UTF_8));
    } catch (IOException | JacksonException e) {
      throw new CouldNotFinish("the answer to " + method + " " + path + " is not whole JSON", e);
    }
  }

  /** Like {@link #call}, for bodies of any kind. The caller closes the stream. */
  public InputStream open(
      String method, String path, BodyPublisher body, Map<String, String> headers) {
    return atAnyNode(node -> exchange(request(node, path, headers).method(method, body).build()));
  }

  /**
   * Like {@link #open}, for a small answer. A node that has not given all of it in time is passed
   * over, so a connection that has died without a word cannot hold the caller.
   */
  @InternalApi
  public byte[] fetch(
      String method,
      String path,
      BodyPublisher body,
      Map<String, String> headers,
      Duration patience) {
    return atAnyNode(
        node -> {
          CompletableFuture<HttpResponse<byte[]>> pending =
              http.sendAsync(
                  request(node, path, headers).method(method, body).build(),
                  HttpResponse.BodyHandlers.ofByteArray());
          try {
            HttpResponse<byte[]> answer = pending.get(patience.toMillis(), TimeUnit.MILLISECONDS);
            if (answer.statusCode() >= 300) {
              throw refusal(answer.statusCode(), answer.body());
            }
            return answer.body();
          } catch (TimeoutException e) {
            throw new IOException("no answer in " + patience.toSeconds() + " s", e);
          } catch (ExecutionException e) {
            throw new IOException(Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
          } finally {
            pending.cancel(true);
          }
        });
  }

  private interface NodeCall<T> {
    T at(URI node) throws IOException, InterruptedException;
  }

  private <T> T atAnyNode(NodeCall<T> call) {
    RuntimeException failure = new CouldNotFinish("no server was named");
    try {
      for (int attempt = 0; attempt < ROUNDS * nodes.size(); attempt++) {
        if (attempt > 0 && attempt % nodes.size() == 0) {
          Thread.sleep(PAUSE.toMillis());
        }
        int node = preferred;
        try {
          return call.at(nodes.get(node));
        } catch (IOException e) {
          failure = new CouldNotFinish("cannot reach " + nodes.get(node) + ": " + causeOf(e), e);
        } catch (Refused refused) {
          if (refused.status != 429 && refused.status != 503) {
            throw refused;
          }
          failure = refused;
        }
        preferred = (node + 1) % nodes.size();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CouldNotFinish("interrupted while calling the server", e);
    }
    throw failure;
  }

  private static String causeOf(IOException failure) {
    return failure.getMessage() == null ? "nothing is listening there" : failure.getMessage();
  }

  private HttpRequest.Builder request(URI node, String path, Map<String, String> headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(node.resolve(path)).timeout(Duration.ofSeconds(60));
    headers.forEach(request::header);
    return token == null ? request : request.header("Authorization", "Bearer " + token);
  }

  private InputStream exchange(HttpRequest request) throws IOException, InterruptedException {
    HttpResponse<InputStream> answer =
        http.send(request, HttpResponse.BodyHandlers.ofInputStream());
    if (answer.statusCode() < 300) {
      return answer.body();
    }
    try (InputStream problem = answer.body()) {
      throw refusal(answer.statusCode(), problem.readNBytes(1 << 16));
    }
  }

  private static Refused refusal(int status, byte[] problem) {
    String detail = "the server answered " + status;
    try {
      JsonNode document = JSON.readTree(new String(problem, UTF_8));
      return new Refused(
          status,
          document.path("type").asString("about:blank"),
          document.path("detail").asString(detail));
    } catch (JacksonException e) {
      return new Refused(status, "about:blank", detail);
    }
  }
}
