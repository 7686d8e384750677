package org.intergrid.server.ledger;

import java.util.stream.Collectors;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.BookedPart;
import org.intergrid.protocol.wire.DemandWait;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.server.wire.DveRecord;

/**
 * Why a DVE waits, in words for its user.
 *
 * @param note for a DVE that does not wait, why its last search, attempt or extension failed
 * @param plannedStartMs when its booking has its work begin, or NEVER if it has none
 */
public record DveWait(String note, long plannedStartMs) {
  /** For a DVE that has no demand outstanding. If its site reports a delay, that is the note. */
  static DveWait settled(DveRecord dve, long slackMs, long nowMs) {
    if (dve.getLatest().getPhase() != DvePhase.STARTING
        || !dve.hasStartingOn()
        || !dve.getLatest().getDelay().isEmpty()) {
      return new DveWait(dve.getNote(), Times.NEVER);
    }
    Permission times = dve.getStartingOn();
    long startMs =
        times.hasRunFromMs()
            ? times.getRunFromMs()
            : Math.max(times.getStartMs(), times.getRunByMs() - slackMs);
    String sites = String.join(" and ", dve.getLatest().getSitesList());
    String why =
        times.getStartMs() > nowMs
            ? "has its slots at %s, and waits for their time"
            : "is being set up at %s";
    return after(dve, why.formatted(sites), startMs);
  }

  /** For a DVE with a demand that stands like this at its gateway. */
  static DveWait seeking(DveRecord dve, DemandWait wait) {
    if (wait.getPartsCount() == 0) {
      return unbooked(dve, whyUnbooked(wait));
    }
    String sites =
        wait.getPartsList().stream()
            .map(BookedPart::getSite)
            .distinct()
            .collect(Collectors.joining(" and "));
    if (!wait.getPartsList().stream().allMatch(BookedPart::hasRunAtMs)) {
      return unbooked(dve, "waits for its booking at " + sites + " to be confirmed");
    }
    long startMs =
        wait.getPartsList().stream().mapToLong(BookedPart::getRunAtMs).max().orElseThrow();
    return after(dve, "waits for slots to come free at " + sites + ", where it is booked", startMs);
  }

  private static String whyUnbooked(DemandWait wait) {
    if (wait.getAwaitedCount() > 0) {
      return "waits for quotes from " + String.join(", ", wait.getAwaitedList());
    }
    return switch (wait.getShortfall().getCode()) {
      case FULL -> "waits for room: no site within reach has enough free slots to book it yet";
      case UNANSWERED -> "waits to ask again: a lender or a site did not answer";
      case UNCODED -> "waits for its gateway to find slots";
      default -> "waits to ask again: " + wait.getShortfall().getReason();
    };
  }

  static DveWait unbooked(DveRecord dve, String why) {
    return after(dve, why, Times.NEVER);
  }

  /** Puts first what the DVE has been through, since that is why it waits once more. */
  private static DveWait after(DveRecord dve, String why, long startMs) {
    String note = dve.getGrowing() ? "its growth " + why : why;
    return new DveWait(
        dve.getNote().isEmpty()
            ? note
            : dve.getNote() + "; now " + (dve.getGrowing() ? "" : "it ") + note,
        dve.getGrowing() ? Times.NEVER : startMs);
  }
}
