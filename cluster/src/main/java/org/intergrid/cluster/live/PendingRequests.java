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

/** The answers that a node waits for. What they answer is sent again until they come. */
final class PendingRequests {
  private static final long REPEAT_NS = 3_000_000_000L;
  private static final int CAPACITY = 100_000;

  private static final class PendingRequest {
    final CompletableFuture<Answer> answer = new CompletableFuture<>();
    final Object asked;
    final LongConsumer send;
    volatile int triesLeft;
    volatile long sentNs = System.nanoTime();

    PendingRequest(Object asked, int tries, LongConsumer send) {
      this.asked = asked;
      this.triesLeft = tries - 1;
      this.send = send;
    }
  }

  // A node that restarts at the same address must not take answers meant for its forerunner.
  private final AtomicLong numbers = new AtomicLong(System.currentTimeMillis() << 20);
  private final Map<Long, PendingRequest> open = new ConcurrentHashMap<>();

  /** Calls {@code send} with a ticket's number, up to {@code tries} times. */
  CompletableFuture<List<Message>> issue(Object asked, int tries, LongConsumer send) {
    if (open.size() >= CAPACITY) {
      return CompletableFuture.failedFuture(
          new ClusterUnavailable("too many calls await an answer"));
    }
    long number = numbers.incrementAndGet();
    PendingRequest ticket = new PendingRequest(asked, tries, send);
    open.put(number, ticket);
    send.accept(number);
    return ticket.answer.thenApply(PendingRequests::read);
  }

  private static List<Message> read(Answer answer) {
    if (!answer.getFailure().isEmpty()) {
      throw new IllegalStateException(answer.getFailure());
    }
    return answer.getMessagesList().stream().map(Wire::unpack).toList();
  }

  void redeem(Answer answer) {
    PendingRequest ticket = open.remove(answer.getTicket());
    if (ticket != null) {
      ticket.answer.complete(answer);
    }
  }

  /** Repeats or gives up what is overdue. */
  void review() {
    long nowNs = System.nanoTime();
    open.forEach(
        (number, ticket) -> {
          if (nowNs - ticket.sentNs < REPEAT_NS) {
            return;
          }
          if (ticket.triesLeft == 0) {
            fail(
                number, ticket.asked + " did not answer in time; it may be moving to another node");
          } else {
            ticket.triesLeft = ticket.triesLeft - 1;
            ticket.sentNs = nowNs;
            ticket.send.accept(number);
          }
        });
  }

  void failAll(String cause) {
    open.keySet().forEach(number -> fail(number, cause));
  }

  private void fail(long number, String cause) {
    PendingRequest ticket = open.remove(number);
    if (ticket != null) {
      ticket.answer.completeExceptionally(new ClusterUnavailable(cause));
    }
  }
}
