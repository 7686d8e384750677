package org.intergrid.manager;

import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.rules.GroupLosses;
import org.intergrid.protocol.wire.DveWithdrawn;
import org.intergrid.protocol.wire.HomePart;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.Losses;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.OverflowClosed;

/** Ends the DVE of a local job that overflowed, or of all the parts of a heterogeneous one. */
final class OverflowEnds {
  private OverflowEnds() {}

  static List<String> partIds(ManagedDve dve) {
    return dve.submitted.getHomePartsList().stream().map(part -> part.getJob().getId()).toList();
  }

  /**
   * Tells the job's site how it fared, and returns the event to record. A job that did not complete
   * goes back to its site, with its losses here, so that one record covers all its attempts.
   */
  static Message close(ManagedDve dve, JobEnded end, Context context) {
    boolean completed = end.getOutcome() == Outcome.COMPLETED;
    Losses inGrid =
        Losses.newBuilder()
            .setRetries(end.getRetries())
            .setWastedSlotMs(end.getWastedSlotMs())
            .setCost(end.getCost())
            .build();
    context.send(
        Address.site(dve.submitted.getHomeSite()),
        OverflowClosed.newBuilder()
            .setId(dve.id)
            .addAllPartIds(partIds(dve))
            .setEnded(completed)
            .setLosses(inGrid)
            .setDemands(dve.demandsSoFar())
            .build());
    if (!completed) {
      return DveWithdrawn.newBuilder().setId(dve.id).setReason(end.getReason()).build();
    }
    List<HomePart> parts = dve.submitted.getHomePartsList();
    List<Losses> shares = GroupLosses.divide(inGrid, parts.stream().map(HomePart::getJob).toList());
    JobEnded own = withLosses(end.toBuilder(), inGrid, dve.submitted.getHomeLosses());
    for (int at = 0; at < parts.size(); at++) {
      HomePart part = parts.get(at);
      JobEnded ended =
          withLosses(
              ofPart(end, part.getJob(), dve.spec.getRunMs()),
              shares.get(at),
              part.getHomeLosses());
      if (ended.getId().equals(dve.id)) {
        own = ended;
      } else {
        context.record(ended);
      }
    }
    return own;
  }

  /** A part that is shorter than the longest ends sooner, though the lease keeps its slots. */
  private static JobEnded.Builder ofPart(JobEnded whole, LocalJob part, long longestMs) {
    double fraction = part.getRunMs() >= longestMs ? 1 : (double) part.getRunMs() / longestMs;
    JobEnded.Builder end =
        whole.toBuilder()
            .setId(part.getId())
            .setUser(part.getUser())
            .setSlots(part.getSlots())
            .setSlotsRequested(part.getSlots())
            .setEstimateMs(part.getEstimateMs())
            .setEndMs(
                whole.getStartMs() + Math.round(fraction * (whole.getEndMs() - whole.getStartMs())))
            .clearDeadlineMs()
            .clearLoggedWaitMs();
    if (part.hasDueWithinMs()) {
      end.setDeadlineMs(whole.getSubmitMs() + part.getDueWithinMs());
    }
    return part.hasLoggedWaitMs() ? end.setLoggedWaitMs(part.getLoggedWaitMs()) : end;
  }

  private static JobEnded withLosses(JobEnded.Builder end, Losses inGrid, Losses atHome) {
    return end.setRetries(inGrid.getRetries() + atHome.getRetries())
        .setWastedSlotMs(inGrid.getWastedSlotMs() + atHome.getWastedSlotMs())
        .setCost(inGrid.getCost() + atHome.getCost())
        .build();
  }
}
