package org.intergrid.cluster.stepped;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.intergrid.protocol.wire.Ack;
import org.junit.jupiter.api.Test;

class RehearsalTest {
  private static final Gossip MODEL = new Gossip(2, 2, 0);
  private static final Message NO_DECISION = Ack.getDefaultInstance();
  private static final int MIDDLE = 200;

  private final List<Gossip.Heard> journal = new ArrayList<>(MODEL.reference());
  private final Gossip.Heard middle = journal.get(MIDDLE);

  private static Optional<Long> firstDifferenceMs(List<Gossip.Heard> events) {
    Rehearsal rehearsal =
        new Rehearsal(MODEL, event -> Optional.of(event).filter(e -> !e.equals(NO_DECISION)));
    events.forEach(heard -> rehearsal.accept(heard.atMs(), heard.source(), heard.event()));
    return rehearsal.difference().map(Rehearsal.TimedDecision::atMs);
  }

  private Gossip.Heard inPlaceOfMiddle(long laterMs, Message event) {
    return new Gossip.Heard(middle.atMs() + laterMs, middle.source(), event);
  }

  @Test
  void theSameRunAgreesHoweverFarItCame() {
    for (int length : List.of(0, 1, MIDDLE, journal.size())) {
      assertThat(firstDifferenceMs(journal.subList(0, length))).isEmpty();
    }
  }

  @Test
  void eventsThatDecideNothingMayDiffer() {
    journal.add(MIDDLE, inPlaceOfMiddle(0, NO_DECISION));
    assertThat(firstDifferenceMs(journal)).isEmpty();
  }

  @Test
  void anotherDecisionIsFound() {
    journal.set(MIDDLE, inPlaceOfMiddle(0, Ack.newBuilder().setSession(1).build()));
    assertThat(firstDifferenceMs(journal)).contains(middle.atMs());
  }

  @Test
  void aDecisionThatOnlyTheModelMakesIsFoundThoughNoneFollows() {
    journal.set(MIDDLE, inPlaceOfMiddle(1, NO_DECISION));
    assertThat(firstDifferenceMs(journal.subList(0, MIDDLE + 1))).contains(middle.atMs());
  }
}
