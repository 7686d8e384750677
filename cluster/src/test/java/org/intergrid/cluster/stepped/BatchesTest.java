package org.intergrid.cluster.stepped;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.Letter;
import org.intergrid.cluster.wire.Turn;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.Ack;
import org.intergrid.protocol.wire.Frame;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.Shortfall;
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
  void aBatchOfTheFirstReleaseIsNotSetApartByTheCodesThatItLacks() {
    Shortfall uncoded = Shortfall.newBuilder().setReason("nothing is free").build();
    Shortfall coded = uncoded.toBuilder().setCode(Shortfall.Code.FULL).build();

    assertThat(Batches.same(answering(uncoded), answering(coded))).isTrue();
    assertThat(Batches.same(answering(uncoded), answering(coded.toBuilder().clearReason().build())))
        .isFalse();
  }

  /** A batch with this answer as an event, and inside a frame that is on its way. */
  private static Batch answering(Shortfall shortfall) {
    OfferAnswer answer = OfferAnswer.newBuilder().setShortfall(shortfall).build();
    Frame frame = Frame.newBuilder().setPayload(Wire.pack(answer)).build();
    return Batch.newBuilder()
        .addTypes(Wire.typeOf(answer))
        .addTurns(Turn.newBuilder().addEventTypes(0).addEventBodies(answer.toByteString()))
        .addInbox(Letter.newBuilder().setPayload(Wire.pack(frame)))
        .build();
  }

  private static Batch batch(long atMs, ByteString event) {
    return Batch.newBuilder()
        .addTypes(Wire.typeOf(Ack.getDefaultInstance()))
        .addTurns(Turn.newBuilder().setAtMs(atMs).addEventTypes(0).addEventBodies(event))
        .build();
  }
}
