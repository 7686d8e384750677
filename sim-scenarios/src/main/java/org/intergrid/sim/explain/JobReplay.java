package org.intergrid.sim.explain;

import com.google.protobuf.Message;
import org.intergrid.engine.Engine;
import org.intergrid.engine.EventSink;
import org.intergrid.engine.Model;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.DveSubmitted;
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
  private boolean leftItsSite;

  private JobReplay(JobEnded stored) {
    this.stored = stored;
    story = new JobStory(stored.getId());
    managers = new ManagerNarrator(story);
    gateways = new GatewayNarrator(story);
    sites = new SiteNarrator(story);
    home = new LocalJobNarrator(story);
  }

  /** Runs the model until the job ends, and gives the listener every event too. */
  static JobReplay run(Model model, JobEnded stored, EventSink listener) {
    JobReplay replay = new JobReplay(stored);
    Engine engine =
        new Engine(
            model,
            (atMs, source, event) -> {
              replay.accept(atMs, source, event);
              listener.accept(atMs, source, event);
            });
    boolean more = true;
    while (more && replay.end == null) {
      more = engine.step();
    }
    return replay;
  }

  /** The time of the latest event. */
  long nowMs() {
    return story.nowMs();
  }

  /** Whether it was put to a DVE Manager, as a request or as a local job that overflowed. */
  boolean leftItsSite() {
    return leftItsSite;
  }

  /** The job's story, or null if it does not end as its stored row says. */
  @Nullable String story() {
    return end != null && end.toBuilder().clearRanAtHome().build().equals(stored)
        ? story.text()
        : null;
  }

  @Override
  public void accept(long atMs, Address source, Message event) {
    story.at(atMs, source);
    if (event instanceof JobEnded e && e.getId().equals(story.job)) {
      end = e;
      story.say("records it as " + Outcomes.word(e.getOutcome()) + JobStory.because(e.getReason()));
    } else if (source.role() == Address.Role.MANAGER) {
      leftItsSite |= event instanceof DveSubmitted e && e.getDve().getId().equals(story.job);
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
