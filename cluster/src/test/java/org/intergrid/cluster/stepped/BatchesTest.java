package org.intergrid.cluster.stepped;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.Turn;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.Ack;
import org.junit.jupiter.api.Test;

class BatchesTest {
  private static final ByteString SESSION = Ack.newBuilder().setSession(1).build().toByteString();
  private static final ByteString NEXT = Ack.newBuilder().setNext(2).build().toByteString();

  @Test
  void aBatchRunAgainIsJudgedByWhatItSaysAndNotByItsBytes() {
    Batch first = batch(5, SESSION.concat(NEXT));
    assertThat(Batches.same(first, batch(5, NEXT.concat(SESSION)))).isTrue();
    assertThat(Batches.same(first, batch(5, SESSION))).isFalse();
    assertThat(Batches.same(first, batch(6, SESSION.concat(NEXT)))).isFalse();
  }

  @Test
  void compressedTurnsSayWhatPlainOnesDoAndDamageToThemIsReported() {
    TakenTurn turn = new TakenTurn(0, 5);
    turn.events.add(Ack.newBuilder().setSession(1).build());
    BatchWriter writer = new BatchWriter();
    writer.add(turn);
    Batch written = writer.toBatch().build();
    assertThat(Batches.same(written, batch(5, SESSION))).isTrue();
    assertThat(Batches.same(written, batch(5, NEXT))).isFalse();

    Batch cut =
        written.toBuilder().setDeflatedTurns(written.getDeflatedTurns().substring(0, 6)).build();
    assertThatThrownBy(() -> Batches.turns(cut)).hasMessageContaining("the journal is damaged");
  }

  private static Batch batch(long atMs, ByteString event) {
    return Batch.newBuilder()
        .addTypes(Wire.typeOf(Ack.getDefaultInstance()))
        .addTurns(Turn.newBuilder().setAtMs(atMs).addEventTypes(0).addEventBodies(event))
        .build();
  }
}
