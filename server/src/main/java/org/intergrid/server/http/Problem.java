package org.intergrid.server.http;

import io.javalin.http.HttpStatus;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.intergrid.cluster.live.ClusterUnavailable;

/** A refusal, which the caller gets as an RFC 9457 problem document. */
public final class Problem extends RuntimeException {
  static final String MEDIA_TYPE = "application/problem+json";
  private static final long serialVersionUID = 1;

  private final int status;
  private final String type;

  public Problem(int status, String detail) {
    this(status, "about:blank", detail);
  }

  /** A problem of a kind that callers tell apart by this URI. */
  public Problem(int status, String type, String detail) {
    super(detail, null, false, false);
    this.status = status;
    this.type = type;
  }

  public static Problem badRequest(String detail) {
    return new Problem(400, detail);
  }

  public static Problem forbidden(String detail) {
    return new Problem(403, detail);
  }

  public static Problem notFound(String detail) {
    return new Problem(404, detail);
  }

  public static Problem conflict(String detail) {
    return new Problem(409, detail);
  }

  /** Waits for a component's answer. A cluster that cannot give it in time is a 503. */
  public static <T> T await(CompletableFuture<T> answer) {
    try {
      return answer.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof ClusterUnavailable unavailable) {
        throw new Problem(503, String.valueOf(unavailable.getMessage()));
      }
      throw e;
    }
  }

  /** Reads a key's value. An {@link IllegalArgumentException} is a 400 that names the key. */
  public static <T> T reading(String key, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (IllegalArgumentException e) {
      throw badRequest(key + ": " + e.getMessage());
    }
  }

  public int status() {
    return status;
  }

  String document() {
    return Json.object()
        .put("type", type)
        .put("title", HttpStatus.forStatus(status).getMessage())
        .put("status", status)
        .put("detail", getMessage())
        .toString();
  }

  Reply reply() {
    Reply reply = Reply.text(status, MEDIA_TYPE, document());
    return switch (status) {
      case 401 -> reply.with("WWW-Authenticate", "Bearer");
      case 429, 503 -> reply.with("Retry-After", "1");
      default -> reply;
    };
  }
}
