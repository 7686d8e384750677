package org.intergrid.cluster.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.intergrid.cluster.live.wire.Answer;
import org.intergrid.protocol.Wire;
import org.junit.jupiter.api.Test;

class PendingRequestsTest {
  private final PendingRequests requests = new PendingRequests();
  private final List<Long> sent = new ArrayList<>();
  private final CompletableFuture<List<Message>> answer = requests.start("site:a/s", 3, sent::add);

  private void passTimeouts(int count) {
    long nowNs = System.nanoTime();
    for (int i = 1; i <= count; i++) {
      requests.retryOverdue(nowNs + i * PendingRequests.RETRY_AFTER_NS);
    }
  }

  @Test
  void aLateAnswerToTheFirstTryStillCounts() {
    passTimeouts(2);
    assertThat(sent).hasSize(3);

    Message reply = Tallies.add(1);
    requests.complete(
        Answer.newBuilder().setTicket(sent.get(0)).addMessages(Wire.pack(reply)).build());

    assertThat(answer).isCompletedWithValue(List.of(reply));
  }

  @Test
  void aRequestFailsOnceItHasHadAllItsTries() {
    passTimeouts(5);

    assertThat(sent).hasSize(3);
    assertThatThrownBy(() -> answer.getNow(null))
        .hasCauseInstanceOf(ClusterUnavailable.class)
        .hasMessageContaining("site:a/s did not answer");
  }
}
