package org.intergrid.cluster.live;

import com.google.protobuf.Message;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.intergrid.cluster.live.wire.Answer;
import org.intergrid.protocol.Wire;

/**
 * The requests that a node has sent and that await an answer. Each is repeated until one comes.
 *
 * <p>Akka's {@code ask} under {@code Patterns.retry} would not do. Each of its tries has its own
 * reply address, which ends with the try, so an entity that is slower than one time-out would never
 * be heard. Here an answer to any try counts. An ask also takes just one reply, and a large answer
 * comes in chunks.
 */
final class PendingRequests {
  static final long RETRY_AFTER_NS = 3_000_000_000L;

  private static final int CAPACITY = 100_000;

  private static final class PendingRequest {
    final CompletableFuture<Answer> answer = new CompletableFuture<>();
    final String target;
    final LongConsumer send;
    volatile int triesLeft;
    volatile long sentNs = System.nanoTime();

    PendingRequest(String target, int tries, LongConsumer send) {
      this.target = target;
      this.triesLeft = tries - 1;
      this.send = send;
    }
  }

  // Ids start from the time, so that a node restarted at the same address ignores old answers.
  private final AtomicLong ids = new AtomicLong(System.currentTimeMillis() << 20);
  private final Map<Long, PendingRequest> pending = new ConcurrentHashMap<>();

  /**
   * Calls {@code send} with the request's id, up to {@code tries} times.
   *
   * @param target names who was asked, should no answer come
   */
  CompletableFuture<List<Message>> start(String target, int tries, LongConsumer send) {
    if (pending.size() >= CAPACITY) {
      return CompletableFuture.failedFuture(
          new ClusterUnavailable("too many calls await an answer"));
    }
    long id = ids.incrementAndGet();
    PendingRequest request = new PendingRequest(target, tries, send);
    pending.put(id, request);
    send.accept(id);
    return request.answer.thenApply(PendingRequests::read);
  }

  private static List<Message> read(Answer answer) {
    if (!answer.getFailure().isEmpty()) {
      throw new IllegalStateException(answer.getFailure());
    }
    return answer.getMessagesList().stream().map(Wire::unpack).toList();
  }

  void complete(Answer answer) {
    PendingRequest request = pending.remove(answer.getTicket());
    if (request != null) {
      request.answer.complete(answer);
    }
  }

  /** Repeats each request that is overdue, or fails it if it has had all its tries. */
  void retryOverdue(long nowNs) {
    pending.forEach(
        (id, request) -> {
          if (nowNs - request.sentNs < RETRY_AFTER_NS) {
            return;
          }
          if (request.triesLeft == 0) {
            fail(id, request.target + " did not answer in time; it may be moving to another node");
          } else {
            request.triesLeft = request.triesLeft - 1;
            request.sentNs = nowNs;
            request.send.accept(id);
          }
        });
  }

  void failAll(String cause) {
    pending.keySet().forEach(id -> fail(id, cause));
  }

  private void fail(long id, String cause) {
    PendingRequest request = pending.remove(id);
    if (request != null) {
      request.answer.completeExceptionally(new ClusterUnavailable(cause));
    }
  }
}
