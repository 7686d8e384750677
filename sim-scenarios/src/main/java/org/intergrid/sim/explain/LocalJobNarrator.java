package org.intergrid.sim.explain;

import static org.intergrid.sim.explain.JobStory.because;
import static org.intergrid.sim.explain.JobStory.slots;
import static org.intergrid.sim.explain.JobStory.time;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseShrunk;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.LocalJobReserved;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.protocol.wire.OverflowChanged;
import org.intergrid.protocol.wire.PermissionRedeemed;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.SlotsSetAside;
import org.intergrid.sim.explain.JobStory.Repeatable;

/** Tells a local job's life at its own site. It follows the site's load, to say why it waited. */
final class LocalJobNarrator {
  private final JobStory story;
  private final Map<String, LocalJob> waiting = new LinkedHashMap<>();
  private final Map<String, LocalJob> running = new HashMap<>();
  private final Map<String, Integer> redeemed = new HashMap<>();
  private final Map<String, Integer> leased = new HashMap<>();
  private int usable;
  private int setAside;
  private String lastChange = "";
  private long lastChangeMs = Long.MIN_VALUE;
  private long queuedMs;
  private long startedMs = Long.MIN_VALUE;
  private boolean preemption;

  LocalJobNarrator(JobStory story) {
    this.story = story;
  }

  void narrate(Message event) {
    if (event instanceof LocalJobQueued e) {
      queued(e.getJob());
    } else if (event instanceof LocalJobStarted e) {
      if (story.isAbout(e.getId())) {
        started();
      }
      move(e.getId(), waiting, running);
    } else if (event instanceof LocalJobInterrupted e) {
      move(e.getId(), running, waiting);
      if (story.isAbout(e.getId())) {
        story.say("interrupts the job, and queues it again");
      }
    } else if (event instanceof JobEnded e) {
      waiting.remove(e.getId());
      running.remove(e.getId());
      changed(e.getId() + " ends");
    } else if (event instanceof LocalJobReserved e && e.hasStartMs() && story.isAbout(e.getId())) {
      story.sayLatest(Repeatable.RESERVED, "reserves a start at " + time(e.getStartMs()));
    } else if (event instanceof OverflowChanged e) {
      overflowed(e);
    } else if (event instanceof CapacityChanged e) {
      usable = e.getUsable();
      changed("its slots come back");
      if (waiting.containsKey(story.job) || running.containsKey(story.job)) {
        story.say("now has " + slots(usable) + " working" + because(e.getReason()));
      }
    } else {
      followGrid(event);
    }
  }

  private void followGrid(Message event) {
    if (event instanceof SiteConfigured e) {
      preemption = e.getConfig().getPreemption();
    } else if (event instanceof SlotsSetAside e) {
      setAside = e.getStanding();
    } else if (event instanceof PermissionRedeemed e) {
      redeemed.put(
          e.getRedemption().getPermission().getId(), e.getRedemption().getPermission().getSlots());
    } else if (event instanceof LeaseStarted e) {
      move(e.getId(), redeemed, leased);
    } else if (event instanceof LeaseShrunk e) {
      redeemed.replace(e.getId(), e.getSlots());
      leased.replace(e.getId(), e.getSlots());
    } else if (event instanceof HoldReleased e) {
      redeemed.remove(e.getId());
      leased.remove(e.getId());
      if (!preemption) {
        changed("the grid gives slots back");
      } else if (e.getCause() == Cause.PREEMPTED && e.hasTenure() && startedMs == story.nowMs()) {
        story.say(
            "evicts " + e.getTenure().getJobId() + " from " + slots(e.getTenure().getSlots()));
      }
    }
  }

  private static <T> void move(String id, Map<String, T> from, Map<String, T> to) {
    T value = from.remove(id);
    if (value != null) {
      to.put(id, value);
    }
  }

  private void changed(String how) {
    lastChange = how;
    lastChangeMs = story.nowMs();
  }

  private void queued(LocalJob job) {
    if (story.isAbout(job.getId())) {
      queuedMs = story.nowMs();
      long local = running.values().stream().mapToLong(LocalJob::getSlots).sum();
      long grid = leased.values().stream().mapToLong(Integer::longValue).sum();
      story.say(
          "takes the job: "
              + slots(job.getSlots())
              + " for an estimated "
              + time(job.getEstimateMs()));
      story.say(
          "has "
              + slots(usable)
              + " working: "
              + local
              + " run local jobs, and "
              + Math.max(grid, setAside)
              + (preemption ? " are the grid's until local jobs need them" : " are the grid's")
              + "; jobs queued ahead: "
              + waiting.size());
    }
    waiting.put(job.getId(), job);
  }

  private void started() {
    startedMs = story.nowMs();
    long passed = waiting.keySet().stream().takeWhile(id -> !story.isAbout(id)).count();
    boolean causedByChange = lastChangeMs == story.nowMs() && queuedMs < story.nowMs();
    story.say(
        "starts the job"
            + (causedByChange ? " as " + lastChange : "")
            + (passed > 0 ? ", backfilled past " + passed + " ahead of it" : ""));
  }

  private void overflowed(OverflowChanged event) {
    if (event.getState() == Overflow.ENDED_ELSEWHERE) {
      waiting.remove(event.getId());
    } else if (story.isAbout(event.getId())) {
      story.say(
          switch (event.getState()) {
            case OFFERED -> "offers the job to the grid as well";
            case CLAIMED -> "lets the grid have the job";
            default -> "keeps the job, which the grid could not run";
          });
    }
  }
}
