package org.intergrid.sim.explain;

import static org.intergrid.sim.explain.JobStory.because;
import static org.intergrid.sim.explain.JobStory.slots;
import static org.intergrid.sim.explain.JobStory.time;
import static org.intergrid.sim.explain.JobStory.words;

import com.google.protobuf.Message;
import java.util.stream.Collectors;
import org.intergrid.broker.wire.JobNotice;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionAnswer;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.ChangeAnswer;
import org.intergrid.protocol.wire.ChangeDemand;
import org.intergrid.protocol.wire.ClaimAnswer;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.ConfirmationAnswer;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandGranted;
import org.intergrid.protocol.wire.DemandRefused;
import org.intergrid.protocol.wire.DveUpdate;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionGranted;
import org.intergrid.protocol.wire.PermissionRefused;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.ProlongLease;
import org.intergrid.protocol.wire.RoomNotice;
import org.intergrid.protocol.wire.ShrinkLease;
import org.intergrid.protocol.wire.SlotsReleased;
import org.intergrid.sim.scenario.values.ChoiceKind;

/** Says in a few words what a message holds. */
final class MessageDetails {
  private MessageDetails() {}

  /** Empty if its kind says it all. */
  static String of(Message message) {
    if (message instanceof Demand m) {
      return wanted(m);
    } else if (message instanceof ChangeDemand m) {
      return wanted(m.getSlots(), m.getDurationMs());
    } else if (message instanceof ChangeAnswer m) {
      return ChoiceKind.word(m.getVerdict()) + because(m.getReason());
    } else if (message instanceof Offer m) {
      return wanted(m.getDemand());
    } else if (message instanceof OfferAnswer m) {
      return m.getQuotesCount() > 0
          ? GatewayNarrator.quotes(m.getQuotesList(), JobStory::time)
          : "none" + because(m.getShortfall().getReason());
    } else if (message instanceof PermissionRequest m) {
      return wanted(m.getDemand()) + ", via " + String.join(">", m.getPathList());
    } else if (message instanceof BookingPromised m) {
      return m.hasRunAtMs() ? "to run from " + time(m.getRunAtMs()) : "";
    } else if (message instanceof PermissionGranted m) {
      return window(m.getPermission());
    } else if (message instanceof DemandGranted m) {
      return m.getPermissionsList().stream()
          .map(MessageDetails::window)
          .collect(Collectors.joining("; "));
    } else if (message instanceof PermissionRefused m) {
      return m.getShortfall().getReason();
    } else if (message instanceof DemandRefused m) {
      return m.getReason();
    } else if (message instanceof RoomNotice m) {
      return slots(m.getQuote().getSlots());
    } else if (message instanceof ExtendPermission m) {
      return "to " + time(m.getEndMs());
    } else if (message instanceof ExtensionAnswer m) {
      return m.getRefusal().isEmpty() ? "granted" : "refused: " + m.getRefusal();
    } else if (message instanceof DveUpdate m) {
      return ChoiceKind.word(m.getPhase());
    } else if (message instanceof JobNotice m) {
      return ChoiceKind.word(m.getKind());
    }
    return ofSite(message);
  }

  private static String ofSite(Message message) {
    if (message instanceof Assertion m) {
      return (m.getFirm() ? "firm" : "an estimate")
          + ", up to "
          + slots(m.getCapacity())
          + ", until "
          + time(m.getEndMs());
    } else if (message instanceof AssertionAnswer m) {
      return m.getRefusal().isEmpty() ? "registered" : "rejected: " + m.getRefusal();
    } else if (message instanceof ConfirmSlots m) {
      return slots(m.getSlots()) + " from " + time(m.getStartMs());
    } else if (message instanceof ConfirmationAnswer m) {
      return m.getConfirmed() ? "confirmed" : "refused";
    } else if (message instanceof ShrinkLease m) {
      return "to " + slots(m.getSlots());
    } else if (message instanceof ProlongLease m) {
      return "by " + time(m.getByMs());
    } else if (message instanceof LeaseReport m) {
      return m.getDetail().isEmpty() ? words(m.getCause()) : m.getDetail();
    } else if (message instanceof SlotsReleased m) {
      return words(m.getCause())
          + (m.getSlotsLeft() > 0 ? ", keeping " + slots(m.getSlotsLeft()) : "");
    } else if (message instanceof ClaimAnswer m) {
      return m.getGranted() ? "granted" : "refused";
    }
    return "";
  }

  private static String wanted(Demand demand) {
    return wanted(demand.getSlots(), demand.getDurationMs());
  }

  static String wanted(int slots, long durationMs) {
    return slots(slots) + (durationMs == Times.NEVER ? " with no end" : " for " + time(durationMs));
  }

  private static String window(Permission permission) {
    return slots(permission.getSlots())
        + " at "
        + permission.getSite()
        + " from "
        + time(permission.getStartMs());
  }
}
