package org.intergrid.gateway.inventory;

import java.util.Objects;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ids.RegistrationId;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionAnswer;
import org.intergrid.protocol.wire.AssertionRegistered;
import org.intergrid.protocol.wire.AssertionRejected;
import org.jspecify.annotations.Nullable;

/** Registers or rejects sites' assertions (SRS 3.1). */
public final class AssertionRegistration {
  private final SlotInventory inventory;
  private final Bookings bookings;
  private final FreedSlots freed;

  public AssertionRegistration(SlotInventory inventory, Bookings bookings, FreedSlots freed) {
    this.inventory = inventory;
    this.bookings = bookings;
    this.freed = freed;
  }

  public void onAssertion(Address from, Assertion assertion, Context context) {
    AssertionAnswer.Builder answer = AssertionAnswer.newBuilder().setSerial(assertion.getSerial());
    String refusal = refusal(assertion, context.nowMs());
    if (refusal != null) {
      context.record(
          AssertionRejected.newBuilder().setSite(assertion.getSite()).setReason(refusal).build());
      context.send(from, answer.setRefusal(refusal).build());
      return;
    }
    SiteSlots known = inventory.site(assertion.getSite());
    if (known != null && known.isFirm() && !assertion.getFirm()) {
      // The site has left, or now gives estimates, and it has confirmed none of these bookings.
      bookings.dropWaitingAt(known, "the site took its slots back", context);
    }
    String id = RegistrationId.of(assertion.getSite(), assertion.getSerial()).text();
    context.record(
        AssertionRegistered.newBuilder().setAssertion(assertion).setRegistrationId(id).build());
    context.send(from, answer.setRegistrationId(id).build());
    SiteSlots site = Objects.requireNonNull(inventory.site(assertion.getSite()));
    // Bookings outlive the assertion that they were made on, as far as the new one covers them.
    if (assertion.getFirm()) {
      bookings.dropUncovered(
          booking -> booking.site() == site, "the site took its slots back", context);
    }
    freed.cameFreeAt(site);
  }

  private @Nullable String refusal(Assertion assertion, long nowMs) {
    SiteSlots known = inventory.site(assertion.getSite());
    if (known != null && assertion.getSerial() <= known.assertion().getSerial()) {
      return "these slots are published already";
    }
    if (nowMs > assertion.getAnswerByMs()) {
      return "the registration timed out";
    }
    boolean tooShort =
        assertion.getCapacity() > 0 && assertion.getEndMs() < nowMs + assertion.getBootMs();
    return tooShort ? "it ends before its machines could boot" : null;
  }
}
