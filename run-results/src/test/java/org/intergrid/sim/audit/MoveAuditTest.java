package org.intergrid.sim.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.MoveBegun;
import org.intergrid.protocol.wire.MoveCompleted;
import org.intergrid.protocol.wire.PartPromised;
import org.intergrid.protocol.wire.QuotesChosen;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Demand d is booked as "old" to run at 100 s, and begins a move to "new". */
class MoveAuditTest {
  private final Transcript run = new Transcript().grid("a");

  @BeforeEach
  void beginAMove() {
    promise(1, "old", 100);
    QuotesChosen.Builder chosen = QuotesChosen.newBuilder().setDemandId("d").addPartIds("new");
    run.at(2, Address.gateway("a"), MoveBegun.newBuilder().setChosen(chosen));
  }

  private void promise(long at, String id, long runAt) {
    BookingPromised.Builder promise =
        BookingPromised.newBuilder().setId(id).setRunAtMs(runAt * 1000);
    run.at(
        at, Address.gateway("a"), PartPromised.newBuilder().setDemandId("d").setPromise(promise));
  }

  private List<String> complete(boolean forced) {
    run.at(
        4,
        Address.gateway("a"),
        MoveCompleted.newBuilder().setDemandId("d").addOldPartIds("old").setForced(forced));
    Auditor auditor = new Auditor();
    run.play(auditor);
    assertThat(auditor.violations()).allMatch(each -> each.invariant() == Invariant.MOVES);
    return auditor.violations().stream().map(Violation::detail).toList();
  }

  @Test
  void anEarlierStartIsSound() {
    promise(3, "new", 50);
    assertThat(complete(false)).isEmpty();
  }

  @Test
  void aLaterStartIsCaught() {
    promise(3, "new", 101);
    assertThat(complete(false)).containsExactly("d at gateway a moved to a later start");
  }

  @Test
  void aLaterStartIsSoundIfTheOldBookingWasLost() {
    promise(3, "new", 101);
    assertThat(complete(true)).isEmpty();
  }

  @Test
  void givingUpTheOldBookingFirstIsCaught() {
    assertThat(complete(false))
        .containsExactly("d at gateway a gave up its booking before it had another");
  }
}
