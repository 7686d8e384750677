package org.intergrid.sim.explain;

import com.google.protobuf.Message;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.FaultOccurred;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LoanGranted;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.SlotsBooked;
import org.intergrid.protocol.wire.TimeWaived;
import org.intergrid.sim.history.PastEvent;
import org.intergrid.sim.results.Figures;
import org.jspecify.annotations.Nullable;

/**
 * Tells a live DVE's story from its events in the history, in the words that {@code explain} uses.
 */
public final class DveStory {
  private final JobStory story;
  private final ManagerNarrator managers;
  private final GatewayNarrator gateways;
  private final SiteNarrator sites;
  private @Nullable String user;

  public DveStory(String id) {
    story =
        new JobStory(
            id, ms -> ms == Times.NEVER ? "for ever" : Instant.ofEpochMilli(ms).toString());
    managers = new ManagerNarrator(story);
    gateways = new GatewayNarrator(story, round -> "");
    sites = new SiteNarrator(story);
  }

  /** Takes any event of the history, in order. */
  public void accept(PastEvent past) {
    if (!past.job().equals(story.job)) {
      return;
    }
    Message event = past.event();
    story.at(past.atMs(), past.source());
    learn(event);
    if (event instanceof JobEnded e) {
      story.sayEnd(e);
    } else if (event instanceof PermissionReleased e
        && !e.getLender().isEmpty()
        && e.getUsedSlotMs() > 0) {
      story.say(
          "pays %s %s for %s slot-seconds"
              .formatted(
                  e.getLender(), Money.format(e.getPaid()), Figures.seconds(e.getUsedSlotMs())));
    } else if (event instanceof TimeWaived e) {
      story.say(
          "charges nothing for %s from %s to %s, held only because it or its driver was away"
              .formatted(
                  JobStory.slots(e.getSlots()),
                  story.moment(e.getFromMs()),
                  story.moment(e.getUntilMs())));
    } else if (event instanceof FaultOccurred e) {
      story.say("meets a fault" + JobStory.because(e.getCause()));
    } else if (event instanceof LoanGranted e) {
      story.say(
          "gets a permission for "
              + JobStory.slots(e.getPermission().getSlots())
              + " at "
              + e.getPermission().getSite());
    } else if (past.source().role() == Address.Role.MANAGER) {
      managers.narrate(event);
    } else if (past.source().role() == Address.Role.GATEWAY) {
      gateways.narrate(event);
    } else {
      sites.narrate(event);
    }
  }

  /** A lender's history lacks the events in which a peer's DVE was given its ids. */
  private void learn(Message event) {
    if (event instanceof DveSubmitted e) {
      user = e.getDve().getSpec().getUser();
    } else if (event instanceof SlotsBooked e) {
      story.aliases.add(e.getBooking().getRequest().getId());
    }
  }

  /** Whose it is. That is unknown for a peer's DVE. */
  public Optional<String> user() {
    return Optional.ofNullable(user);
  }

  public List<StoryLine> lines() {
    return story.lines();
  }
}
