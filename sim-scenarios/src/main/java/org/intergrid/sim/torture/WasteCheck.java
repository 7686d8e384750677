package org.intergrid.sim.torture;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.intergrid.engine.EventSink;
import org.intergrid.engine.network.NetworkFaults;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.OfferRenewalPlanned;
import org.intergrid.sim.audit.waste.NeedlessWait;
import org.intergrid.sim.audit.waste.WasteObserver;
import org.intergrid.sim.results.Figures;
import org.jspecify.annotations.Nullable;

/** Finds the first long stretch in which a job waited beside idle slots, on a sound network. */
final class WasteCheck implements WasteObserver, EventSink {
  private static final long LONG_MS = 10 * Times.MINUTE;

  /** After a cut or an outage, links that have backed off need this long to try again. */
  private static final long HEALING_MS = 5 * Times.MINUTE;

  /** A move takes several exchanges over several hops, and any of them may need its slack. */
  private static final int SLACKS = 10;

  private final List<Disruption> disruptions;
  private final WasteExcuses excuses = new WasteExcuses();
  private Map<String, IdleStretch> stretchesByDemand = new HashMap<>();
  private @Nullable IdleStretch tooLong;

  /** Looks in a row that found room for one demand at the same sites. */
  private static final class IdleStretch {
    NeedlessWait wait;
    final long startMs;
    final long allowedMs;
    long endMs;

    IdleStretch(NeedlessWait wait, long startMs, long allowedMs) {
      this.wait = wait;
      this.startMs = startMs;
      this.allowedMs = allowedMs;
    }
  }

  WasteCheck(NetworkFaults faults) {
    disruptions = Disruption.of(faults);
  }

  @Override
  public void accept(long atMs, Address source, Message event) {
    excuses.accept(atMs, source, event);
    if (event instanceof OfferRenewalPlanned renewal) {
      // The job now pauses by design. A stretch that began during its last offer has no allowance
      // for that pause, so it begins afresh.
      stretchesByDemand
          .values()
          .removeIf(stretch -> stretch.wait.demand().getJobId().equals(renewal.getId()));
    }
  }

  /** Two looks that are far apart would not show that the slots were idle in between. */
  @Override
  public boolean needsEveryLook() {
    return true;
  }

  @Override
  public boolean excuses(Demand demand) {
    return excuses.mayWait(demand);
  }

  @Override
  public boolean excusesPathsWith(String gateway) {
    return excuses.keepsBookings(gateway);
  }

  @Override
  public boolean excusesSitesOf(String gateway) {
    return excuses.mayPassOverSites(gateway);
  }

  @Override
  public void looked(long atMs, List<NeedlessWait> found) {
    Map<String, IdleStretch> going = new HashMap<>();
    for (NeedlessWait wait : found) {
      if (wait.parts().stream().anyMatch(excuses::mayLeave) || WasteExcuses.needsTwoRoutes(wait)) {
        continue;
      }
      IdleStretch stretch = stretchesByDemand.get(wait.demand().getId());
      if (stretch == null
          || !sites(stretch.wait).equals(sites(wait))
          || !wasSound(stretch.endMs, atMs)) {
        long graceMs = LONG_MS + SLACKS * excuses.slackMs(wait.parts().get(0).path().get(0));
        stretch = new IdleStretch(wait, atMs, Times.plus(graceMs, excuses.allowanceMs(wait, atMs)));
      }
      stretch.endMs = atMs;
      going.put(wait.demand().getId(), stretch);
      if (tooLong == null && atMs - stretch.startMs > stretch.allowedMs) {
        tooLong = stretch;
        // The path may have changed, and the one that matters is the one that was open too long.
        stretch.wait = wait;
      }
    }
    stretchesByDemand = going;
  }

  private boolean wasSound(long fromMs, long toMs) {
    return disruptions.stream()
        .noneMatch(cut -> cut.startMs() <= toMs && Times.plus(cut.endMs(), HEALING_MS) > fromMs);
  }

  private static List<String> sites(NeedlessWait wait) {
    return wait.parts().stream().map(NeedlessWait.IdlePart::site).toList();
  }

  /**
   * Throws {@link TrialFailure} if any stretch was too long. That waits for the end of the trial,
   * so that the whole span is known, and so that waste hides no graver fault.
   */
  void finish() {
    if (tooLong == null) {
      return;
    }
    StringJoiner where = new StringJoiner(" and ");
    for (NeedlessWait.IdlePart part : tooLong.wait.parts()) {
      String via = part.path().size() > 1 ? " via " + String.join(">", part.path()) : "";
      where.add(part.slots() + " at " + part.site() + via + (part.detour() ? " (a detour)" : ""));
    }
    throw new TrialFailure(
        "needless wait: "
            + tooLong.wait.demand().getJobId()
            + " waited from "
            + Figures.duration(tooLong.startMs)
            + " to "
            + Figures.duration(tooLong.endMs)
            + ", while slots that it could have had stood idle: "
            + where
            + ". At most "
            + Figures.duration(tooLong.allowedMs)
            + " is excused");
  }
}
