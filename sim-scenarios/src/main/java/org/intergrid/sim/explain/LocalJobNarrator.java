package org.intergrid.sim.explain;

import static org.intergrid.sim.explain.JobStory.because;
import static org.intergrid.sim.explain.JobStory.slots;
import static org.intergrid.sim.explain.JobStory.time;

import com.google.protobuf.Message;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.intergrid.protocol.nodes.NodeTable;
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
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.protocol.wire.OverflowChanged;
import org.intergrid.protocol.wire.PermissionRedeemed;
import org.intergrid.protocol.wire.QueueReordered;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.SlotsSetAside;
import org.intergrid.sim.audit.FollowedQueue;
import org.intergrid.sim.explain.JobStory.Repeatable;
import org.jspecify.annotations.Nullable;

/** Tells a local job's life at its own site. It follows the site's load, to say why it waited. */
final class LocalJobNarrator {
  private static final int NODES_NAMED = 4;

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
  private NodeTable nodes = NodeTable.of(List.of());
  private String order = "";

  /** Null under first come, where {@link #waiting} has the order. */
  private @Nullable FollowedQueue<String> queue;

  LocalJobNarrator(JobStory story) {
    this.story = story;
  }

  void narrate(Message event) {
    if (event instanceof LocalJobQueued e) {
      queued(e.getJob());
    } else if (event instanceof LocalJobStarted e) {
      if (story.isAbout(e.getId())) {
        started(e.getSharesList());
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
    if (queue != null) {
      followOrder(queue, event);
    }
  }

  private void followOrder(FollowedQueue<String> ids, Message event) {
    if (event instanceof LocalJobQueued e) {
      ids.enter(e.getJob().getId());
    } else if (event instanceof LocalJobInterrupted e) {
      ids.enter(e.getId());
    } else if (event instanceof LocalJobStarted e) {
      ids.leave(e.getId());
    } else if (event instanceof JobEnded e && !e.getRanAtHome()) {
      ids.leave(e.getId());
    } else if (event instanceof OverflowChanged e && e.getState() != Overflow.OFFERED) {
      if (e.getState() != Overflow.RETURNED) {
        ids.leave(e.getId());
      } else if (!ids.inOrder().contains(e.getId())) {
        ids.enter(e.getId());
      }
    } else if (event instanceof QueueReordered e) {
      int before = ids.inOrder().indexOf(story.job);
      int after = ids.rearrange(e) ? ids.inOrder().indexOf(story.job) : before;
      if (after != before) {
        story.sayLatest(
            Repeatable.REORDERED,
            "puts it at place %d of %d, by the order '%s'"
                .formatted(after + 1, ids.inOrder().size(), order));
      }
    }
  }

  private void followGrid(Message event) {
    if (event instanceof SiteConfigured e) {
      preemption = e.getConfig().getPreemption();
      nodes = NodeTable.of(e.getConfig().getNodesList());
      order = e.getConfig().getQueueOrder().getName();
      if (!FollowedQueue.isNeededFor(e.getConfig())) {
        queue = null;
      } else if (queue == null) {
        queue = new FollowedQueue<>();
        waiting.keySet().forEach(queue::enter);
      }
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
              + (queue == null ? "; jobs queued ahead: " : "; jobs queued: ")
              + waiting.size());
    }
    waiting.put(job.getId(), job);
  }

  private String where(List<NodeShare> shares) {
    String named =
        shares.stream()
            .limit(NODES_NAMED)
            .map(share -> nodes.get(share.getNode()).name())
            .collect(Collectors.joining(", "));
    return shares.isEmpty()
        ? ""
        : " on "
            + named
            + (shares.size() > NODES_NAMED
                ? " and " + (shares.size() - NODES_NAMED) + " more"
                : "");
  }

  private void started(List<NodeShare> shares) {
    startedMs = story.nowMs();
    Collection<String> ids = queue == null ? waiting.keySet() : queue.inOrder();
    long passed = ids.stream().takeWhile(id -> !story.isAbout(id)).count();
    boolean causedByChange = lastChangeMs == story.nowMs() && queuedMs < story.nowMs();
    story.say(
        "starts the job"
            + where(shares)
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
