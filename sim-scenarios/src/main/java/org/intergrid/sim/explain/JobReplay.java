package org.intergrid.sim.explain;

import com.google.protobuf.Message;
import org.intergrid.engine.Engine;
import org.intergrid.engine.EventSink;
import org.intergrid.engine.network.Passage;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.scenario.Simulation;
import org.intergrid.sim.scenario.WholeRun;
import org.intergrid.sim.scenario.messages.MessageKind;
import org.intergrid.sim.scenario.messages.MessageSubjects;
import org.jspecify.annotations.Nullable;

/** Runs a model as far as one job's end, and listens for that job. */
final class JobReplay implements EventSink {
  private final JobEnded stored;
  private final JobStory story;
  private final ManagerNarrator managers;
  private final GatewayNarrator gateways;
  private final SiteNarrator sites;
  private final LocalJobNarrator home;
  private final NetworkNarrator network;
  private final Silences silences;
  private final LimitNarrator limits;
  private final Resends resends = new Resends();
  private final WholeRun model;
  private @Nullable JobEnded end;
  private boolean leftItsSite;

  private JobReplay(Simulation simulation, JobEnded stored) {
    this.stored = stored;
    story = new JobStory(stored.getId());
    managers = new ManagerNarrator(story);
    network = new NetworkNarrator(story);
    silences = new Silences(story, network);
    story.annotate(silences::annotate);
    model = simulation.observed(this::sent);
    limits = new LimitNarrator(story, model::gateway);
    gateways = new GatewayNarrator(story, silences::ofRound);
    sites = new SiteNarrator(story);
    home = new LocalJobNarrator(story);
  }

  /** Runs the model until the job ends, and gives the listener every event too. */
  static JobReplay run(Simulation simulation, JobEnded stored, EventSink listener) {
    JobReplay replay = new JobReplay(simulation, stored);
    Engine engine =
        new Engine(
            replay.model,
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
      story.sayEnd(e);
    } else if (source.role() == Address.Role.MANAGER) {
      leftItsSite |= event instanceof DveSubmitted e && e.getDve().getId().equals(story.job);
      managers.narrate(event);
    } else if (source.role() == Address.Role.GATEWAY) {
      limits.narrate(source.name(), event);
      gateways.narrate(event);
    } else if (source.role() == Address.Role.SITE) {
      sites.narrate(event);
      if (source.name().equals(stored.getHomeSite())) {
        home.narrate(event);
      }
    }
    silences.follow(event);
  }

  private void sent(Passage passage) {
    Message message = passage.message();
    boolean aboutJob = MessageSubjects.of(message).equals(story.job);
    boolean again = resends.isResend(passage) || passage.copy();
    story.at(passage.sentMs(), passage.from());
    if (aboutJob && !again) {
      limits.narrate(passage.from(), passage.to(), message);
    }
    network.narrate(passage, MessageKind.of(message), aboutJob, again);
  }
}
