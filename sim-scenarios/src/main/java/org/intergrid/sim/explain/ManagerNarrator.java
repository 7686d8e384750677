package org.intergrid.sim.explain;

import static org.intergrid.sim.explain.JobStory.because;
import static org.intergrid.sim.explain.JobStory.slots;
import static org.intergrid.sim.explain.JobStory.time;

import com.google.protobuf.Message;
import java.util.List;
import java.util.StringJoiner;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.ChangeSought;
import org.intergrid.protocol.wire.DveEnding;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.DveResized;
import org.intergrid.protocol.wire.DveStarted;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.DveWithdrawn;
import org.intergrid.protocol.wire.ExtensionWanted;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.SearchEnded;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.protocol.wire.SlotsSought;
import org.intergrid.protocol.wire.WorkKept;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.scenario.keys.RequestKeys;
import org.intergrid.sim.scenario.values.ChoiceKind;

/** Puts a DVE Manager's events into words. */
final class ManagerNarrator {
  private static final int MOST_NAMED = 3;

  private final JobStory story;

  /** Whether the latest demand was only for sites that the job prefers. */
  private boolean preferred;

  /** Whether checkpoints have shortened what it asks for. */
  private boolean resumed;

  ManagerNarrator(JobStory story) {
    this.story = story;
  }

  void narrate(Message event) {
    if (event instanceof DveSubmitted e && story.isAbout(e.getDve().getId())) {
      story.say("takes the request: " + terms(e.getDve().getSpec()));
      rewordForOverflow(e.getDve().getSpec().getNeeds());
    } else if (event instanceof SlotsSought e
        && story.addAliasIfOwn(e.getDemand().getJobId(), e.getDemand().getId())) {
      preferred = e.getPreferred();
      String wanted = slots(e.getDemand().getSlots()) + (e.getGrowth() ? " more" : "");
      if (resumed && !e.getGrowth() && e.getDemand().getDurationMs() != Times.NEVER) {
        wanted += " for the remaining " + time(e.getDemand().getDurationMs());
      }
      story.say("asks its gateway for " + wanted + where(e));
    } else if (event instanceof ChangeSought e && story.isAbout(e.getDemand().getJobId())) {
      story.say(
          "asks its gateway to make that "
              + MessageDetails.wanted(e.getDemand().getSlots(), e.getDemand().getDurationMs()));
    } else if (event instanceof SearchEnded e && story.isAbout(e.getId())) {
      story.say(preferred ? "does not wait there" : "stops looking" + because(e.getReason()));
    } else if (event instanceof DveStarted e && story.isAbout(e.getId())) {
      story.say(
          "has been running on " + slots(e.getSlots()) + " since " + story.moment(e.getAtMs()));
    } else if (event instanceof DveResized e && story.isAbout(e.getId())) {
      story.say("resizes it to " + slots(e.getSlots()));
    } else if (event instanceof ExtensionWanted e && story.isAbout(e.getId())) {
      story.say("is asked to extend it by " + time(e.getByMs()));
    } else if (event instanceof DveExtended e && story.isAbout(e.getId())) {
      story.say(
          e.getRefusal().isEmpty()
              ? "extends it by " + time(e.getByMs())
              : "cannot extend it" + because(e.getRefusal()));
    } else if (event instanceof AttemptLost e && story.isAbout(e.getId())) {
      story.say(
          (e.getCounted() ? "uses a retry" : "starts again, using no retry")
              + because(e.getReason()));
    } else if (event instanceof WorkKept e && story.isAbout(e.getId())) {
      resumed |= e.getWorkMs() > 0;
      story.say(kept(e));
    } else if (event instanceof DveEnding e
        && e.getOutcome() != Outcome.COMPLETED
        && story.isAbout(e.getId())) {
      story.say("stops it as " + Outcomes.word(e.getOutcome()) + because(e.getReason()));
    } else if (event instanceof DveWithdrawn e && story.isAbout(e.getId())) {
      story.say("leaves the job to its site" + because(e.getReason()));
    }
  }

  private static String kept(WorkKept kept) {
    if (kept.getRunMs() == 0) {
      return "keeps nothing of that attempt, which had completed no checkpoint";
    }
    return "keeps the first "
        + time(kept.getRunMs())
        + " of that attempt"
        + (kept.getWorkMs() > 0
            ? ", whose checkpoints saved " + time(kept.getWorkMs()) + " of work"
            : ", in tasks that were done or saved");
  }

  private String where(SlotsSought search) {
    List<String> sites = search.getDemand().getNeeds().getSitesList();
    if (sites.isEmpty() || search.getGrowth()) {
      return "";
    }
    String named =
        sites.size() > MOST_NAMED
            ? " at any of " + sites.size() + " sites"
            : " at " + String.join(" or ", sites);
    return search.getPreferred()
        ? named
            + ", which it prefers, with a max-wait that ends at "
            + story.moment(search.getDemand().getNotAfterMs())
        : named;
  }

  /** An overflowed job needs no slot type, so a site fails its needs only by being ruled out. */
  private void rewordForOverflow(SlotNeeds needs) {
    if (needs.getExcludedSitesCount() > 0 || needs.getNotPreemptible()) {
      story.reword(
          ShortfallReason.WRONG_TYPE.shortfall().getReason(),
          "no site that it may overflow to is within reach");
    }
  }

  private String terms(RequestSpec spec) {
    StringJoiner terms = new StringJoiner(", ");
    if (spec.getTaskMsCount() > 0) {
      terms.add(slots(spec.getSlots()) + " for " + spec.getTaskMsCount() + " tasks");
    } else {
      boolean open = spec.getDurationMs() == Times.NEVER;
      terms.add(
          slots(spec.getSlots()) + (open ? " with no end" : " for " + time(spec.getDurationMs())));
    }
    if (spec.getMinSlots() > 0 && spec.getMinSlots() < spec.getSlots()) {
      terms.add(RequestKeys.MIN_SLOTS + " " + spec.getMinSlots());
    }
    terms.add(ChoiceKind.word(spec.getPlacement()));
    spec.getNeeds().getExcludedSitesList().forEach(site -> terms.add("not at " + site));
    if (spec.getNeeds().getNotPreemptible()) {
      terms.add("not where it could be preempted");
    }
    if (spec.hasMaxWaitMs()) {
      terms.add(RequestKeys.MAX_WAIT + " " + time(spec.getMaxWaitMs()));
    }
    if (spec.hasStartAtMs()) {
      terms.add(RequestKeys.START_AT + " " + story.moment(spec.getStartAtMs()));
    }
    if (spec.hasDeadlineMs()) {
      terms.add(RequestKeys.DEADLINE + " " + story.moment(spec.getDeadlineMs()));
    }
    if (spec.hasCheckpoint()) {
      long overheadMs = spec.getCheckpoint().getOverheadMs();
      terms.add(
          "a checkpoint"
              + (overheadMs > 0 ? " of " + time(overheadMs) : "")
              + " every "
              + time(spec.getCheckpoint().getEveryMs()));
    }
    if (spec.hasMaxPrice()) {
      terms.add(RequestKeys.MAX_PRICE + " " + Money.format(spec.getMaxPrice()));
    }
    if (spec.hasBudget()) {
      terms.add(RequestKeys.BUDGET + " " + Money.format(spec.getBudget()));
    }
    return terms.toString();
  }
}
