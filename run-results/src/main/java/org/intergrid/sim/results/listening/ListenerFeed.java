package org.intergrid.sim.results.listening;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.DveStarted;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.DveWithdrawn;
import org.intergrid.protocol.wire.HomePart;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.sim.results.BrokerJobs;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.events.JobEnd;
import org.intergrid.sim.results.events.JobStart;
import org.intergrid.sim.results.events.JobSubmission;
import org.intergrid.sim.results.events.RunListener;
import org.intergrid.sim.results.events.RunStart;

/** Finds in a run's events what its listeners are to hear. It holds live work only. */
public final class ListenerFeed implements EventSink {
  private final RunInfo info;
  private final Listeners listeners;
  private final Map<String, JobSubmission> jobs = new HashMap<>();

  /** The parts of each heterogeneous job that has overflowed, by the id of its DVE. */
  private final Map<String, List<HomePart>> parts = new HashMap<>();

  private final LeaseFeed leases;
  private final MoveFeed moves;

  /** Makes the run's own listeners. */
  public ListenerFeed(RunInfo info) {
    this.info = info;
    listeners = new Listeners(info.listeners());
    leases = new LeaseFeed(listeners);
    moves = new MoveFeed(listeners, jobs);
    listeners.tell(RunListener::onRunStart, new RunStart(info.scenario(), info.seed()));
  }

  @Override
  public void accept(long atMs, Address source, Message event) {
    switch (source.role()) {
      case SITE -> atSite(atMs, source.name(), event);
      case MANAGER -> atManager(atMs, source.name(), event);
      case GATEWAY -> moves.accept(atMs, source.name(), event);
      case BROKER -> atBroker(atMs, source.name(), event);
      default -> {}
    }
  }

  private void atSite(long atMs, String site, Message event) {
    if (event instanceof LocalJobQueued e) {
      LocalJob job = e.getJob();
      submitted(
          new JobSubmission(
              atMs,
              job.getId(),
              Address.gridOf(site),
              site,
              job.getUser(),
              job.getSlots(),
              job.getEstimateMs(),
              atMs,
              info.measures(atMs)));
    } else if (event instanceof LocalJobStarted e) {
      JobSubmission job = job(e.getId());
      leases.startedAtHome(atMs, job);
      listeners.tell(RunListener::onJobStart, new JobStart(atMs, job, atMs, job.slots()));
    } else if (event instanceof LocalJobInterrupted e) {
      leases.endedAtHome(atMs, e.getId());
    } else if (event instanceof JobEnded e) {
      leases.endedAtHome(atMs, e.getId());
      ended(atMs, e);
    } else {
      leases.accept(atMs, site, event);
    }
  }

  private void atManager(long atMs, String grid, Message event) {
    // A job that overflows has been submitted already, at its own site.
    if (event instanceof DveSubmitted e && e.getDve().getHomeSite().isEmpty()) {
      RequestSpec spec = e.getDve().getSpec();
      submitted(
          new JobSubmission(
              atMs,
              e.getDve().getId(),
              grid,
              "",
              spec.getUser(),
              spec.getSlots(),
              spec.getDurationMs(),
              atMs,
              info.measures(atMs)));
    } else if (event instanceof DveSubmitted e && e.getDve().getHomePartsCount() > 0) {
      parts.put(e.getDve().getId(), e.getDve().getHomePartsList());
    } else if (event instanceof DveStarted e) {
      started(atMs, e);
    } else if (event instanceof DveWithdrawn e) {
      parts.remove(e.getId());
    } else if (event instanceof JobEnded e) {
      parts.remove(e.getId());
      ended(atMs, e);
    }
  }

  private void started(long atMs, DveStarted dve) {
    List<HomePart> together = parts.get(dve.getId());
    if (together == null) {
      listeners.tell(
          RunListener::onJobStart,
          new JobStart(atMs, job(dve.getId()), dve.getAtMs(), dve.getSlots()));
      return;
    }
    for (HomePart part : together) {
      JobSubmission job = job(part.getJob().getId());
      listeners.tell(RunListener::onJobStart, new JobStart(atMs, job, dve.getAtMs(), job.slots()));
    }
  }

  /** Each attempt at a broker's job is a request. One that never had any must still show. */
  private void atBroker(long atMs, String grid, Message event) {
    if (event instanceof JobClosed closed && closed.getDves() == 0) {
      JobEnded job = BrokerJobs.asRequest(grid, closed, atMs);
      submitted(
          new JobSubmission(
              atMs,
              job.getId(),
              grid,
              "",
              job.getUser(),
              job.getSlotsRequested(),
              job.getEstimateMs(),
              job.getSubmitMs(),
              info.measures(job.getSubmitMs())));
      ended(atMs, job);
    }
  }

  private void submitted(JobSubmission job) {
    jobs.put(job.id(), job);
    listeners.tell(RunListener::onJobSubmission, job);
  }

  private JobSubmission job(String id) {
    return Objects.requireNonNull(jobs.get(id), id);
  }

  private void ended(long atMs, JobEnded end) {
    JobSubmission job = job(end.getId());
    jobs.remove(job.id());
    moves.forget(job.id());
    listeners.tell(
        RunListener::onJobEnd,
        new JobEnd(
            atMs,
            job,
            end.getOutcome(),
            end.getReason(),
            end.hasStartMs() ? end.getStartMs() : Times.NEVER,
            end.getEndMs(),
            end.getSlots(),
            end.getCost(),
            end.getRetries(),
            end.getWastedSlotMs(),
            end.getKeptRunMs()));
  }

  /** Asks the listeners for their metrics, and gives them by group and then by name. */
  public Map<String, Map<String, Double>> report(Set<String> groups) {
    ReportedMetrics metrics = new ReportedMetrics(groups);
    listeners.tell(RunListener::report, metrics);
    return metrics.byGroup();
  }
}
