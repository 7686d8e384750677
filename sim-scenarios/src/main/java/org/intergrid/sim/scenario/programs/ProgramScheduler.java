package org.intergrid.sim.scenario.programs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.NodeShare;
import org.jspecify.annotations.Nullable;

/** A scheduler that is a program. */
final class ProgramScheduler extends ProgramPolicy<LocalScheduler> implements LocalScheduler {
  /** A start now, or a reservation. One for NEVER withdraws the job's reservation. */
  private record SchedulerAction(
      LocalScheduler.Job job, boolean starts, long atMs, List<NodeShare> shares) {
    SchedulerAction on(List<NodeShare> chosen) {
      return new SchedulerAction(job, starts, atMs, chosen);
    }
  }

  ProgramScheduler(ProgramCaller caller) {
    super(caller);
  }

  @Override
  public ProgramScheduler forComponent() {
    return new ProgramScheduler(caller);
  }

  @Override
  public void onArrival(LocalScheduler.Job job, LocalScheduler.Site site) {
    schedule(job.id(), site);
  }

  @Override
  public void onChange(LocalScheduler.Site site) {
    schedule(null, site);
  }

  private void schedule(@Nullable String arrived, LocalScheduler.Site site) {
    int length = site.queue().size();
    List<? extends LocalScheduler.Job> shown =
        site.queue().subList(0, Math.min(length, caller.declared.queueLimit()));
    List<SchedulerAction> actions =
        call(
            "schedule",
            randomNow("schedule", Objects.requireNonNullElse(arrived, "")),
            call -> {
              call.json
                  .writeStringProperty("arrived", arrived)
                  .writeBooleanProperty("first_come", site.isFirstCome())
                  .writeNumberProperty("queue_length", length);
              writeQueueAndNodes(call, shown, site);
              call.steps("free", site.free(), site.nowMs());
            },
            List.of("actions"),
            answer -> actions(answer.objects("actions"), shown, site));
    actions.forEach(action -> take(action, site));
  }

  private void writeQueueAndNodes(
      CallWriter call, List<? extends LocalScheduler.Job> shown, LocalScheduler.Site site) {
    if (seesNodes() && site.nodes().isPresent()) {
      NodeWriter nodes = new NodeWriter(site.nodes().orElseThrow(), site.nowMs());
      call.objects("queue", shown, nodes::job);
      nodes.nodes(call);
    } else {
      call.objects("queue", shown, CallWriter::job);
    }
  }

  private boolean seesNodes() {
    return caller.declared.sees().contains("nodes");
  }

  private static void take(SchedulerAction action, LocalScheduler.Site site) {
    if (action.shares().isEmpty() && action.starts()) {
      site.start(action.job());
    } else if (action.shares().isEmpty()) {
      site.reserve(action.job(), action.atMs());
    } else if (action.starts()) {
      site.nodes().orElseThrow().start(action.job(), action.shares());
    } else {
      site.nodes().orElseThrow().reserve(action.job(), action.atMs(), action.shares());
    }
  }

  /** Tries the actions on a copy of the plan, so that the program is blamed for one that fails. */
  private List<SchedulerAction> actions(
      List<AnswerFields> given,
      List<? extends LocalScheduler.Job> shown,
      LocalScheduler.Site site) {
    if (given.isEmpty()) {
      return List.of();
    }
    Map<String, LocalScheduler.Job> waiting = new HashMap<>();
    shown.forEach(job -> waiting.put(job.id(), job));
    Map<String, Long> movedMs = new HashMap<>();
    SlotProfile plan = site.free().copy();
    NodeTrial nodes = site.nodes().map(all -> new NodeTrial(all, seesNodes())).orElse(null);
    List<SchedulerAction> actions = new ArrayList<>();
    for (AnswerFields fields : given) {
      SchedulerAction action = action(fields, waiting, site.nowMs());
      LocalScheduler.Job job = action.job();
      long reservedMs = movedMs.getOrDefault(job.id(), job.reservedMs());
      replan(plan, reservedMs, action);
      movedMs.put(job.id(), action.atMs());
      if (nodes != null) {
        action = action.on(nodes.move(job, reservedMs, action.atMs(), fields));
      } else if (fields.has("on")) {
        throw new BadAnswer("named nodes in \"on\", but its call had none");
      }
      actions.add(action);
    }
    return actions;
  }

  private static SchedulerAction action(
      AnswerFields fields, Map<String, LocalScheduler.Job> waiting, long nowMs) {
    fields.allowing(List.of("start", "reserve", "at_ms", "on"));
    boolean starts = fields.has("start");
    if (starts == fields.has("reserve") || starts == fields.object().has("at_ms")) {
      throw new BadAnswer(
          "gave the action %s; write {\"start\": ID} or {\"reserve\": ID, \"at_ms\": TIME}"
              .formatted(AnswerReader.shown(fields)));
    }
    String id = fields.text(starts ? "start" : "reserve");
    LocalScheduler.Job job = starts ? waiting.remove(id) : waiting.get(id);
    if (job == null) {
      throw new BadAnswer(
          "named the job %s, which is not in the queue, or which it had just started"
              .formatted(AnswerReader.shown(id)));
    } else if (starts) {
      return new SchedulerAction(job, true, nowMs, List.of());
    }
    long atMs =
        fields.has("at_ms") ? fields.whole("at_ms", nowMs, nowMs + Times.LONGEST) : Times.NEVER;
    return new SchedulerAction(job, false, atMs, List.of());
  }

  private static void replan(SlotProfile plan, long reservedMs, SchedulerAction action) {
    LocalScheduler.Job job = action.job();
    long atMs = action.atMs();
    if (atMs == reservedMs && !action.starts()) {
      return;
    }
    if (reservedMs != Times.NEVER) {
      plan.add(reservedMs, Times.plus(reservedMs, job.estimateMs()), job.slots());
    }
    if (atMs != Times.NEVER) {
      long endMs = Times.plus(atMs, job.estimateMs());
      long shortMs = plan.firstBelow(atMs, job.slots());
      if (shortMs < endMs) {
        throw new BadAnswer(
            "%s %s, which does not fit: it needs %d slots from %d to %d ms, and at %d ms there are %d"
                .formatted(
                    action.starts() ? "started" : "reserved for",
                    AnswerReader.shown(job.id()),
                    job.slots(),
                    atMs,
                    endMs,
                    shortMs,
                    plan.at(shortMs)));
      }
      plan.add(atMs, endMs, -job.slots());
    }
  }
}
