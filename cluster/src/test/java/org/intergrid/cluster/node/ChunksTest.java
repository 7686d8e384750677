package org.intergrid.cluster.node;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.intergrid.cluster.live.wire.Answer;
import org.intergrid.cluster.wire.Chunk;
import org.intergrid.protocol.wire.Packed;
import org.junit.jupiter.api.Test;

class ChunksTest {
  @Test
  void theOldestUnfinishedTransferIsDropped() {
    Answer answer = Answer.newBuilder().setFailure("x".repeat(Chunks.BYTES)).build();
    List<Chunk> sent = new ArrayList<>();
    Chunks.send(answer, chunk -> sent.add((Chunk) chunk));
    Chunks.send(answer, chunk -> sent.add((Chunk) chunk));
    Chunks chunks = new Chunks(1);
    assertThat(chunks.add(sent.get(0))).isEmpty();
    assertThat(chunks.add(sent.get(2))).isEmpty();
    assertThat(chunks.add(sent.get(3))).contains(answer);
    assertThat(chunks.add(sent.get(1))).isEmpty();
  }

  @Test
  void aLargeMessageIsCutUpAndPutTogether() {
    byte[] body = new byte[2 * Chunks.BYTES + 5];
    new Random(1).nextBytes(body);
    Message large = Packed.newBuilder().setBody(ByteString.copyFrom(body)).build();
    List<Message> sent = new ArrayList<>();
    Chunks.send(large, sent::add);
    Chunks chunks = new Chunks();
    assertThat(sent).hasSize(3);
    assertThat(chunks.add((Chunk) sent.get(2))).isEmpty();
    assertThat(chunks.add((Chunk) sent.get(0))).isEmpty();
    assertThat(chunks.add((Chunk) sent.get(1))).contains(large);
  }
}
