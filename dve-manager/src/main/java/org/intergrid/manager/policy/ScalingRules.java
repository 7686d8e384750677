package org.intergrid.manager.policy;

import java.util.List;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.ScalingPolicy;
import org.intergrid.protocol.time.Times;

/** The bundled rules for sizing a DVE that has tasks. */
public final class ScalingRules {
  private ScalingRules() {}

  /** Leaves a DVE at the size that its client asks for. */
  public static final class Fixed implements ScalingPolicy {
    @Override
    public String name() {
      return "fixed";
    }

    @Override
    public String summary() {
      return "Keeps the slots that the DVE began with.";
    }

    @Override
    public long periodMs() {
      return Times.NEVER;
    }

    @Override
    public int slots(int presentSlots, int runningTasks, int waitingTasks) {
      return presentSlots;
    }
  }

  /** Sizes a DVE in proportion to the tasks that are left. */
  public static final class Backlog implements ScalingPolicy {
    private final long periodMs;
    private final int tasksPerSlot;
    private final int minSlots;
    private final int maxSlots;

    public Backlog() {
      this(5 * Times.MINUTE, 1, 1, Integer.MAX_VALUE);
    }

    private Backlog(long periodMs, int tasksPerSlot, int minSlots, int maxSlots) {
      this.periodMs = periodMs;
      this.tasksPerSlot = tasksPerSlot;
      this.minSlots = minSlots;
      this.maxSlots = maxSlots;
    }

    @Override
    public String name() {
      return "backlog";
    }

    @Override
    public String summary() {
      return "One slot for every so many tasks that are running or waiting.";
    }

    @Override
    public List<Parameter> parameters() {
      return List.of(
          new Parameter("period", "5m", "how often the size is reviewed"),
          new Parameter("tasks-per-slot", "1", "how many tasks justify one slot"),
          new Parameter("min-slots", "1", "the least that the DVE keeps"),
          new Parameter("max-slots", "", "the most that it asks for; no limit if not given"));
    }

    @Override
    public ScalingPolicy with(Parameters values) {
      int tasksPerSlot = values.count("tasks-per-slot");
      int minSlots = values.count("min-slots");
      int maxSlots = values.has("max-slots") ? values.count("max-slots") : Integer.MAX_VALUE;
      if (tasksPerSlot == 0) {
        throw new Parameters.BadParameter("tasks-per-slot", "must be at least 1");
      }
      if (maxSlots < minSlots) {
        throw new Parameters.BadParameter("max-slots", "must be at least min-slots");
      }
      return new Backlog(values.durationMs("period"), tasksPerSlot, minSlots, maxSlots);
    }

    @Override
    public long periodMs() {
      return periodMs;
    }

    @Override
    public int slots(int presentSlots, int runningTasks, int waitingTasks) {
      int wanted = -Math.floorDiv(-(runningTasks + waitingTasks), tasksPerSlot);
      return Math.max(minSlots, Math.min(maxSlots, wanted));
    }
  }
}
