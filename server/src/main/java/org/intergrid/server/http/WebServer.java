package org.intergrid.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.http.MethodNotAllowedResponse;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.intergrid.protocol.CouldNotFinish;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens for calls, and hands them to a dispatcher. */
public final class WebServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
  private static final int SPARE_THREADS = 200;

  private final Dispatcher dispatcher;
  private final Javalin javalin;

  /** Listens at once, under TLS if that is given. Port 0 takes a free one. */
  public WebServer(InetSocketAddress at, @Nullable SSLContext tls, Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
    javalin = Javalin.create(config -> configure(config, at, tls));
    try {
      javalin.start();
    } catch (RuntimeException e) {
      throw cannotListen(at, e);
    }
  }

  /** The failure to take a port, with its deepest cause. */
  public static CouldNotFinish cannotListen(InetSocketAddress at, Exception failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return new CouldNotFinish(
        "cannot listen on %s:%d: %s; choose another --port or --address"
            .formatted(at.getHostString(), at.getPort(), cause.getMessage()),
        failure);
  }

  private void configure(JavalinConfig config, InetSocketAddress at, @Nullable SSLContext tls) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    // If they were ignored, DELETE /jobs/ID with an empty ID would cancel every job.
    config.router.ignoreTrailingSlashes = false;
    config.http.prefer405over404 = true;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    QueuedThreadPool threads = new QueuedThreadPool(Throttle.MOST_AT_ONCE + SPARE_THREADS, 8);
    threads.setName("web");
    threads.setStopTimeout(1000);
    config.jetty.threadPool = threads;
    config.jetty.addConnector((server, http) -> connector(server, http, at, tls));
    config.jetty.modifyServer(server -> server.setErrorHandler(WebServer::refuseMalformed));
    for (Route route : dispatcher.routes()) {
      add(
          config,
          HandlerType.findOrCreate(route.method()),
          route.path(),
          http -> dispatcher.dispatch(route, http));
    }
    for (String file : List.of("/", "/dashboard/<file>")) {
      add(
          config,
          HandlerType.GET,
          file,
          http -> Dispatcher.write(DashboardFiles.at(http.path()), http));
    }
    config.routes.exception(HttpResponseException.class, WebServer::refuseUnrouted);
  }

  /** Left to itself, Javalin answers 200 to a HEAD of any GET route, without running it. */
  private static void add(JavalinConfig config, HandlerType method, String path, Handler handler) {
    config.routes.addHttpHandler(method, path, handler);
    if (method.equals(HandlerType.GET)) {
      config.routes.head(path, handler);
    }
  }

  private static void refuseUnrouted(HttpResponseException refusal, Context http) {
    String detail =
        "there is no %s %s; /api/v1/openapi.json lists the routes"
            .formatted(http.method().name(), http.path());
    Reply reply = new Problem(refusal.getStatus(), detail).reply();
    if (refusal instanceof MethodNotAllowedResponse) {
      // Javalin's only detail lists the path's methods, under a key that varies with Accept.
      reply = reply.with("Allow", String.join(", ", refusal.getDetails().values()));
    }
    Dispatcher.write(reply, http);
  }

  private static Connector connector(
      Server server, HttpConfiguration http, InetSocketAddress at, @Nullable SSLContext tls) {
    http.setSendServerVersion(false);
    // Names may hold % and ids may hold /. No path is ever mapped to a file.
    http.setUriCompliance(UriCompliance.UNSAFE);
    ServerConnector connector;
    if (tls == null) {
      connector = new ServerConnector(server, new HttpConnectionFactory(http));
    } else {
      SslContextFactory.Server secure = new SslContextFactory.Server();
      secure.setSslContext(tls);
      secure.setWantClientAuth(true);
      http.addCustomizer(new SecureRequestCustomizer(false));
      connector = new ServerConnector(server, secure, new HttpConnectionFactory(http));
    }
    connector.setHost(at.getHostString());
    connector.setPort(at.getPort());
    connector.setAcceptQueueSize(1024);
    return connector;
  }

  /** For what Jetty refuses before any route sees it, such as an oversized header. */
  private static boolean refuseMalformed(Request request, Response response, Callback done) {
    Object cause = request.getAttribute("org.eclipse.jetty.server.error_message");
    Problem problem = new Problem(response.getStatus(), "the request cannot be read: " + cause);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, Problem.MEDIA_TYPE);
    response.write(true, ByteBuffer.wrap(problem.document().getBytes(UTF_8)), done);
    return true;
  }

  public int port() {
    return javalin.port();
  }

  /** Lets the calls under way finish, then stops listening. */
  @Override
  public void close() {
    try {
      if (!dispatcher.drain(Duration.ofSeconds(10))) {
        LOG.warn("Stopping with calls unanswered");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    javalin.stop();
  }
}
