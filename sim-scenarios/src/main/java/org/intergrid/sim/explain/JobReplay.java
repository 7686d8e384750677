package org.intergrid.sim.explain;

import com.google.protobuf.Message;
import org.intergrid.engine.Engine;
import org.intergrid.engine.EventSink;
import org.intergrid.engine.Model;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.Outcomes;
import org.jspecify.annotations.Nullable;

/** Runs a model as far as one job's end, and listens for that job. */
final class JobReplay implements EventSink {
  private final JobEnded stored;
  private final JobStory story;
  private final ManagerNarrator managers;
  private final GatewayNarrator gateways;
  private final SiteNarrator sites;
  private final LocalJobNarrator home;
  private @Nullable JobEnded end;

  private JobReplay(JobEnded stored) {
    this.stored = stored;
    story = new JobStory(stored.getId());
    managers = new ManagerNarrator(story);
    gateways = new GatewayNarrator(story);
    sites = new SiteNarrator(story);
    home = new LocalJobNarrator(story);
  }

  /** The job's story, or null if it does not end as its stored row says. */
  static @Nullable String of(Model model, JobEnded stored) {
    JobReplay replay = new JobReplay(stored);
    Engine engine = new Engine(model, replay);
    boolean more = true;
    while (more && replay.end == null) {
      more = engine.step();
    }
    JobEnded end = replay.end;
    return end != null && end.toBuilder().clearRanAtHome().build().equals(stored)
        ? replay.story.text()
        : null;
  }

  @Override
  public void accept(long atMs, Address source, Message event) {
    story.at(atMs, source);
    if (event instanceof JobEnded e && e.getId().equals(story.job)) {
      end = e;
      story.say("records it as " + Outcomes.word(e.getOutcome()) + JobStory.because(e.getReason()));
    } else if (source.role() == Address.Role.MANAGER) {
      managers.narrate(event);
    } else if (source.role() == Address.Role.GATEWAY) {
      gateways.narrate(event);
    } else if (source.role() == Address.Role.SITE) {
      sites.narrate(event);
      if (source.name().equals(stored.getHomeSite())) {
        home.narrate(event);
      }
    }
  }
}
