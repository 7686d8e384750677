package org.intergrid.rma.jobs;

import java.util.List;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.JobResources;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.LocalJobState;
import org.intergrid.protocol.wire.Losses;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.protocol.wire.OfferRenewalPlanned;
import org.intergrid.protocol.wire.Overflow;
import org.intergrid.rma.jobs.LocalJobLifeCycle.Phase;
import org.jspecify.annotations.Nullable;

/** A local job that has not ended. */
final class ActiveJob implements LocalScheduler.Job, WaitingWork {
  final LocalJob job;
  final long submitMs;
  final long submitOrder;

  /** At this site's speed. The scheduler sees only the estimate. */
  final long runMs;

  private final long estimateMs;
  private final String id;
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

  /** Null until the grid has closed an offer of it. */
  @Nullable OfferRenewalPlanned renewal;

  ActiveJob(
      LocalJob job, String grid, long submitMs, long submitOrder, long runMs, long estimateMs) {
    this.job = job;
    this.id = job.getId();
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
    entry.renewal = state.hasRenewal() ? state.getRenewal() : null;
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
    if (renewal != null) {
      state.setRenewal(renewal);
    }
    return state.build();
  }

  /** The record of its end at its own site, but for the outcome. */
  JobEnded.Builder ended(String site, long nowMs) {
    JobEnded.Builder end =
        JobEnded.newBuilder()
            .setId(id())
            .setGrid(grid)
            .setHomeSite(site)
            .setSubmitMs(submitMs)
            .setEndMs(nowMs)
            .setSlotsRequested(slots())
            .setUser(user())
            .setRetries(interruptions)
            .setWastedSlotMs(wastedSlotMs)
            .setCost(cost)
            .setEstimateMs(job.getEstimateMs())
            .setRanAtHome(isRunning());
    if (startMs != Times.NEVER) {
      end.setStartMs(startMs).setSlots(slots());
    }
    if (job.hasDueWithinMs()) {
      end.setDeadlineMs(submitMs + job.getDueWithinMs());
    }
    if (job.hasLoggedWaitMs()) {
      end.setLoggedWaitMs(job.getLoggedWaitMs());
    }
    return end;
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
    if (renewal != null && next == Overflow.OFFERED) {
      renewal = renewal.toBuilder().setAtMs(Times.NEVER).build();
    }
  }

  boolean isWithGrid() {
    return overflow == Overflow.OFFERED || overflow == Overflow.CLAIMED;
  }

  /** What its lost attempts have come to. */
  Losses losses() {
    return Losses.newBuilder()
        .setRetries(interruptions)
        .setWastedSlotMs(wastedSlotMs)
        .setCost(cost)
        .build();
  }

  void startAt(long atMs) {
    startMs = atMs;
    endMs = Times.plus(atMs, runMs);
  }

  @Override
  public String id() {
    return id;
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
