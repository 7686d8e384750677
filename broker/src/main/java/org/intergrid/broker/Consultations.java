package org.intergrid.broker;

import org.intergrid.broker.wire.AdviceClosed;
import org.intergrid.broker.wire.AdviceHeard;
import org.intergrid.broker.wire.JobMatched;
import org.intergrid.broker.wire.PlaceJob;
import org.intergrid.broker.wire.PlacementState;
import org.intergrid.broker.wire.PlacementTaken;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;

/** A job's home asks other brokers for an attempt's queues, and gathers their answers. */
final class Consultations {
  private final BrokerSettings settings;
  private final PlacementBook book;

  Consultations(BrokerSettings settings, PlacementBook book) {
    this.settings = settings;
    this.book = book;
  }

  /** Takes an attempt, and asks its advisers if it has any. */
  void take(PlaceJob job, Context context) {
    PlacementTaken.Builder taken = PlacementTaken.newBuilder().setJob(job);
    if (!job.getAdviser().isEmpty()) {
      // The adviser may first wait out its own gateway, each hop of its lenders, and their sites.
      long rounds = Math.max(1, settings.get().getMaxHops()) + 3L;
      taken.setAdviceDueMs(context.nowMs() + rounds * settings.get().getPatienceMs());
      context.send(Address.broker(job.getAdviser()), Advice.question(job).build());
    } else if (job.getSpareAdvisersCount() > 0) {
      taken.setAdviceDueMs(context.nowMs() + PlacementBook.SPARE_PATIENCE_MS);
    }
    for (String spare : job.getSpareAdvisersList()) {
      context.send(Address.broker(spare), Advice.question(job).setSpare(true).build());
    }
    context.record(taken.build());
  }

  void onAnswer(String broker, JobMatched answer, Context context) {
    PlacementState placement = book.find(answer.getDveId());
    if (placement != null
        && placement.getJob().getAttempt() == answer.getAttempt()
        && placement.getAwaitedAdvisersList().contains(broker)) {
      context.record(AdviceHeard.newBuilder().setBroker(broker).setAnswer(answer).build());
    }
  }

  void onWake(Context context) {
    long nowMs = context.nowMs();
    for (String id = book.adviceDue(nowMs); id != null; id = book.adviceDue(nowMs)) {
      context.record(AdviceClosed.newBuilder().setDveId(id).build());
    }
  }

  /** What the chosen adviser said. The home pays, so the adviser cannot lengthen the booking. */
  JobMatched chosenAnswer(PlacementState placement) {
    PlaceJob job = placement.getJob();
    for (AdviceHeard heard : placement.getAdviceList()) {
      if (heard.getBroker().equals(job.getAdviser())) {
        long ownMs = job.getOrder().getDescription().getWallMs();
        long usualMs = Math.min(heard.getAnswer().getWallMs(), settings.get().getWallMs());
        return heard.getAnswer().toBuilder().setWallMs(ownMs > 0 ? ownMs : usualMs).build();
      }
    }
    return JobMatched.newBuilder().setRefusal("its broker did not answer").setPassing(true).build();
  }

  static JobMatched withSpares(JobMatched chosen, PlacementState placement) {
    JobMatched all = chosen;
    for (AdviceHeard heard : placement.getAdviceList()) {
      if (!heard.getBroker().equals(placement.getJob().getAdviser())) {
        all = Advice.withSpareQueues(all, heard.getAnswer());
      }
    }
    return all;
  }
}
