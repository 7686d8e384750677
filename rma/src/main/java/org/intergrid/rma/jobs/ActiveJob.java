package org.intergrid.rma.jobs;

import java.util.List;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.LocalJobState;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.rma.jobs.LocalJobLifeCycle.Phase;

/** A local job that has not ended. */
final class ActiveJob implements LocalScheduler.Job, WaitingWork {
  final LocalJob job;
  final long submitMs;
  final long submitOrder;

  /** At this site's speed. The scheduler sees only the estimate. */
  final long runMs;

  private final long estimateMs;
  private final String grid;
  private final int slots;

  private Phase phase = Phase.WAITING;
  private Overflow overflow = Overflow.NOT_OFFERED;

  /** When its latest attempt began, or NEVER. */
  long startMs = Times.NEVER;

  /** When that attempt will end. */
  long endMs = Times.NEVER;

  long reservedMs = Times.NEVER;

  /** The nodes that it runs on or has reserved. */
  List<NodeShare> shares = List.of();

  /** Where it last started, under the Slurm scheduler. */
  String partition = "";

  /** When it last started or had its reservation changed, as a count. This breaks ties in time. */
  long planOrder;

  // What its lost attempts came to, here and in the grid.
  int interruptions;
  long wastedSlotMs;
  long cost;

  ActiveJob(
      LocalJob job, String grid, long submitMs, long submitOrder, long runMs, long estimateMs) {
    this.job = job;
    this.grid = grid;
    this.submitMs = submitMs;
    this.submitOrder = submitOrder;
    this.runMs = runMs;
    this.estimateMs = estimateMs;
    this.slots = job.getSlots();
  }

  static ActiveJob of(LocalJobState state, String grid) {
    ActiveJob entry =
        new ActiveJob(
            state.getJob(),
            grid,
            state.getSubmitMs(),
            state.getNumber(),
            state.getRunMs(),
            state.getEstimateMs());
    entry.phase = state.getRunning() ? Phase.RUNNING : Phase.WAITING;
    entry.startAt(state.hasStartMs() ? state.getStartMs() : Times.NEVER);
    entry.reservedMs = state.hasReservedMs() ? state.getReservedMs() : Times.NEVER;
    entry.planOrder = state.getTurn();
    entry.shares = state.getSharesList();
    entry.partition = state.getPartition();
    entry.overflow = state.getOverflow();
    entry.interruptions = state.getInterruptions();
    entry.wastedSlotMs = state.getWastedSlotMs();
    entry.cost = state.getCost();
    return entry;
  }

  LocalJobState snapshot() {
    LocalJobState.Builder state =
        LocalJobState.newBuilder()
            .setJob(job)
            .setSubmitMs(submitMs)
            .setNumber(submitOrder)
            .setRunMs(runMs)
            .setEstimateMs(estimateMs)
            .setRunning(isRunning())
            .setTurn(planOrder)
            .addAllShares(shares)
            .setPartition(partition)
            .setOverflow(overflow)
            .setInterruptions(interruptions)
            .setWastedSlotMs(wastedSlotMs)
            .setCost(cost);
    if (startMs != Times.NEVER) {
      state.setStartMs(startMs);
    }
    if (reservedMs != Times.NEVER) {
      state.setReservedMs(reservedMs);
    }
    return state.build();
  }

  Phase phase() {
    return phase;
  }

  boolean isRunning() {
    return phase == Phase.RUNNING;
  }

  void enter(Phase next) {
    phase = LocalJobLifeCycle.AT_SITE.move(id(), phase, next);
  }

  Overflow overflow() {
    return overflow;
  }

  void enter(Overflow next) {
    overflow = LocalJobLifeCycle.OVERFLOW.move(id(), overflow, next);
  }

  boolean isWithGrid() {
    return overflow == Overflow.OFFERED || overflow == Overflow.CLAIMED;
  }

  void startAt(long atMs) {
    startMs = atMs;
    endMs = Times.plus(atMs, runMs);
  }

  @Override
  public String id() {
    return job.getId();
  }

  @Override
  public String user() {
    return job.getUser();
  }

  @Override
  public String grid() {
    return grid;
  }

  @Override
  public String via() {
    return grid;
  }

  @Override
  public int slots() {
    return slots;
  }

  @Override
  public long estimateMs() {
    return estimateMs;
  }

  @Override
  public long submitMs() {
    return submitMs;
  }

  @Override
  public long reservedMs() {
    return reservedMs;
  }

  @Override
  public JobResources resources() {
    return job.getResources();
  }

  @Override
  public BatchFacts batch() {
    return job.getBatch();
  }

  @Override
  public List<NodeShare> shares() {
    return shares;
  }
}
