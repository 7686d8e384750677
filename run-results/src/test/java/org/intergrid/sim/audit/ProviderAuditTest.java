package org.intergrid.sim.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.AssertionRegistered;
import org.intergrid.protocol.wire.MessageHeld;
import org.intergrid.protocol.wire.MessageResumed;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.SlotsBooked;
import org.junit.jupiter.api.Test;

/** Grid a leases some of the 8 slots at its site from 90 s to 200 s. */
class ProviderAuditTest {
  private static Transcript leasing(int slots) {
    return new Transcript().site("a/s", 8).request("r", "a", "a/s", slots, 100, 200);
  }

  /** Each partition has 4 slots, and lends while it uses at most 2. */
  private static Transcript partitioned(int leased) {
    PolicySpec.Builder policy =
        PolicySpec.newBuilder().setName("partitions").putParameters("stop-lending-above", "50%");
    return leasing(leased)
        .change(
            SiteConfigured.class,
            event ->
                event.toBuilder()
                    .setConfig(event.getConfig().toBuilder().setProvisioning(policy))
                    .build());
  }

  private static List<String> audit(Transcript run) {
    return run.audit().stream()
        .map(violation -> violation.invariant().number() + ": " + violation.detail())
        .toList();
  }

  private static Transcript withFiveLocalSlots(Transcript run) {
    return run.local("a/s#1", 4, 110, 110, 150).local("a/s#2", 1, 120, 120, 150);
  }

  @Test
  void aJobMayBorrowOnlyUpToTheLendersLoad() {
    assertThat(audit(withFiveLocalSlots(partitioned(2)))).isEmpty();
    assertThat(audit(withFiveLocalSlots(partitioned(3))))
        .containsExactly(
            "1: a/s started a/s#2 on slots of the grid's partition, which had 3 of its 4 in use");
  }

  @Test
  void aJobThatIsWiderThanItsPartitionMayBorrowUnderAnyLoad() {
    assertThat(audit(partitioned(3).local("a/s#1", 5, 110, 110, 150))).isEmpty();
  }

  @Test
  void aBookingNeedsAnAnswerFromASiteThatPublishesNothing() {
    Transcript run =
        leasing(4)
            .change(
                SlotsBooked.class,
                event ->
                    event.toBuilder()
                        .setBooking(event.getBooking().toBuilder().setSite("a/s"))
                        .build());
    assertThat(audit(run)).isEmpty();
    run.change(
        AssertionRegistered.class,
        event -> {
          AssertionRegistered.Builder blank = event.toBuilder();
          blank.getAssertionBuilder().getOnRequestBuilder().setBlank(true);
          return blank.build();
        });
    assertThat(audit(run)).containsExactly("2: gateway a booked r without an answer from a/s");
  }

  @Test
  void noMessageIsLeftWaitingForAnAnswer() {
    Transcript run = leasing(4).at(10, Address.gateway("a"), MessageHeld.newBuilder());
    assertThat(audit(run)).singleElement().asString().startsWith("6: gateway a still holds 1");
    assertThat(audit(run.at(11, Address.gateway("a"), MessageResumed.newBuilder()))).isEmpty();
  }
}
