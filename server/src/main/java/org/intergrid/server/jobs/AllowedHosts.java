package org.intergrid.server.jobs;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.intergrid.broker.language.Locations;
import org.intergrid.drivers.files.FileStore;
import org.intergrid.drivers.files.FolderFileStore;
import org.intergrid.protocol.BadInput;

/**
 * The only way from a job file to another host. It reaches those that the operator has listed, and
 * follows no redirect, which could lead anywhere.
 */
record AllowedHosts(List<String> allowed) {
  private static final Duration TO_FETCH = Duration.ofSeconds(45);
  private static final Duration TO_SEND = Duration.ofMinutes(5);

  /** Made on first use: it starts threads. */
  private static final class Http {
    static final HttpClient CLIENT =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
  }

  /** The URL, if it may be contacted; otherwise {@link BadInput}. Nothing is looked up. */
  URI permit(String location) {
    String scheme = Locations.scheme(location);
    if (!scheme.equals("http") && !scheme.equals("https")) {
      throw new BadInput(
          "'" + location + "' cannot be reached: only http and https are; use a sandbox file");
    }
    URI url = parse(location);
    String host = url.getHost().toLowerCase(Locale.ROOT);
    int usual = scheme.equals("http") ? 80 : 443;
    int port = url.getPort() < 0 ? usual : url.getPort();
    if (!allowed.contains(host + ":" + port) && !(port == usual && allowed.contains(host))) {
      throw new BadInput(
          "the host %s is not among the broker's allowed-hosts; ask its operator, or use a sandbox file"
              .formatted(port == usual ? host : host + ":" + port));
    }
    return url;
  }

  private static URI parse(String location) {
    try {
      URI url = new URI(location);
      if (url.getHost() == null || url.getRawUserInfo() != null || url.getPort() > 0xffff) {
        throw new BadInput("a URL needs a host, and may have no user name or password");
      }
      return url;
    } catch (URISyntaxException e) {
      throw new BadInput("'" + location + "' is not a URL: " + e.getReason());
    }
  }

  FileStore.Stored fetch(String location, FileStore files, long mostBytes) throws IOException {
    return store(exchange(get(location)), files, mostBytes);
  }

  private HttpRequest get(String location) {
    return HttpRequest.newBuilder(permit(location)).timeout(TO_FETCH).build();
  }

  private static FileStore.Stored store(
      HttpResponse<InputStream> answer, FileStore files, long mostBytes) throws IOException {
    try (InputStream body = answer.body()) {
      // The request's time-out covers only the headers, so the body needs one of its own.
      CompletableFuture<Boolean> done = new CompletableFuture<>();
      done.completeOnTimeout(false, TO_FETCH.toSeconds(), TimeUnit.SECONDS)
          .thenRun(() -> abandon(body));
      try {
        return files.put(body, mostBytes);
      } finally {
        done.complete(true);
      }
    }
  }

  void put(String location, Path file) throws IOException {
    abandon(exchange(putting(location, BodyPublishers.ofFile(file)).build()).body());
  }

  /** Returns false if the URL has a file already, which is left alone. */
  boolean putIfAbsent(String location, Path file) throws IOException {
    // A simple server heeds no condition, so it is asked first.
    HttpResponse<InputStream> present = exchange(get(location), 404, 405, 410, 501);
    abandon(present.body());
    if (isSuccess(present)) {
      return false;
    }
    HttpResponse<InputStream> answer =
        exchange(
            putting(location, BodyPublishers.ofFile(file)).header("If-None-Match", "*").build(),
            412);
    abandon(answer.body());
    return isSuccess(answer);
  }

  /** HTTP cannot append, so what is there is read, and is put back with the file after it. */
  void append(String location, Path file, FolderFileStore files, long mostBytes)
      throws IOException {
    HttpResponse<InputStream> present = exchange(get(location), 404, 410);
    HttpRequest.Builder request;
    if (isSuccess(present)) {
      Path before = files.path(store(present, files, mostBytes).digest());
      request =
          putting(
              location,
              BodyPublishers.concat(BodyPublishers.ofFile(before), BodyPublishers.ofFile(file)));
      present
          .headers()
          .firstValue("ETag")
          .filter(tag -> !tag.startsWith("W/"))
          .ifPresent(tag -> request.header("If-Match", tag));
    } else {
      abandon(present.body());
      request = putting(location, BodyPublishers.ofFile(file)).header("If-None-Match", "*");
    }
    abandon(exchange(request.build()).body());
  }

  private HttpRequest.Builder putting(String location, HttpRequest.BodyPublisher body) {
    return HttpRequest.newBuilder(permit(location)).timeout(TO_SEND).PUT(body);
  }

  private static boolean isSuccess(HttpResponse<?> answer) {
    return answer.statusCode() / 100 == 2;
  }

  /** Any status but a success, or one of those that are expected, is a failure. */
  private static HttpResponse<InputStream> exchange(HttpRequest request, int... expected)
      throws IOException {
    try {
      HttpResponse<InputStream> answer = Http.CLIENT.send(request, BodyHandlers.ofInputStream());
      if (!isSuccess(answer)
          && IntStream.of(expected).noneMatch(status -> status == answer.statusCode())) {
        abandon(answer.body());
        throw new IOException("the host answered " + answer.statusCode());
      }
      return answer;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the server is stopping", e);
    }
  }

  static String causeOf(Exception failure) {
    return failure.getMessage() == null ? "nothing is listening there" : failure.getMessage();
  }

  private static void abandon(InputStream body) {
    try {
      body.close();
    } catch (IOException ignored) {
      // Nothing more is wanted from it.
    }
  }
}
