package org.intergrid.sim.results.metrics;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.DveWithdrawn;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseShrunk;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.ManagerConfigured;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.Tenure;
import org.intergrid.sim.audit.Auditor;
import org.intergrid.sim.results.BrokerJobs;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.HostReport;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.listening.ListenerFeed;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.RowSink;
import org.jspecify.annotations.Nullable;

/** Audits a run's events, finds the rows in them, and adds those up. */
public final class Projection implements EventSink {
  public final AtomicLong ended = new AtomicLong();

  private final RunInfo info;
  private final Auditor auditor = new Auditor();
  private final GroupTallies tallies = new GroupTallies();
  private final Trades trades = new Trades();
  private final Reasons reasons = new Reasons();
  private final BrokerJobs brokered = new BrokerJobs();
  private final Expectations expectations;
  private final RowSink[] sinks;
  private final Placements placements;
  private boolean begun;

  // A lease's event names only its job. These two remember, for live jobs, which site the job
  // overflowed from and whether it is outside the measured span.
  private final Map<String, String> overflowedFrom = new HashMap<>();
  private final Set<String> unmeasured = new HashSet<>();

  public Projection(RunInfo info, List<RowSink> sinks) {
    this.info = info;
    expectations = new Expectations(info.expectations());
    List<RowSink> all = new ArrayList<>(sinks);
    if (!info.expectations().isEmpty()) {
      all.add(expectations);
    }
    this.sinks = all.toArray(new RowSink[0]);
    placements = new Placements(this.sinks);
  }

  @Override
  public void accept(long atMs, Address source, Message event) {
    auditor.accept(atMs, source, event);
    if (source.role() == Address.Role.SITE) {
      atSite(atMs, source.name(), event);
      placements.accept(atMs, source.name(), event);
    } else if (source.role() == Address.Role.MANAGER) {
      atManager(atMs, source.name(), event);
    } else if (source.role() == Address.Role.BROKER) {
      atBroker(atMs, source.name(), event);
    } else if (event instanceof PermissionReleased e) {
      trades.settled(source.name(), e);
    }
  }

  private void atSite(long atMs, String site, Message event) {
    if (event instanceof JobEnded e) {
      if (e.getRanAtHome()) {
        ranAtHome(
            new LeaseRow(e.getId(), site, e.getSlots(), e.getStartMs(), e.getEndMs(), List.of()));
      }
      ended(e);
    } else if (event instanceof LocalJobQueued e) {
      submitted(e.getJob().getId(), atMs);
    } else if (event instanceof HoldReleased e) {
      if (e.hasTenure()) {
        ranInGrid(e.getTenure(), site, atMs);
      }
      if (e.getViolation()) {
        tallies.site(site).violatedPermissions++;
      }
    } else if (event instanceof LeaseShrunk e && e.hasTenure()) {
      ranInGrid(e.getTenure(), site, atMs);
    } else if (event instanceof LocalJobInterrupted e) {
      ranAtHome(new LeaseRow(e.getId(), site, e.getSlots(), e.getStartMs(), atMs, List.of()));
    } else if (event instanceof SiteConfigured e) {
      GroupTallies.SiteTallies tally = tallies.site(site);
      tally.slots = Math.max(tally.slots, e.getConfig().getSlots());
    } else if (event instanceof CapacityChanged e) {
      for (RowSink sink : sinks) {
        sink.capacity(site, atMs, e.getUsable());
      }
    }
  }

  private void atManager(long atMs, String grid, Message event) {
    if (event instanceof JobEnded e) {
      overflowedFrom.remove(e.getId());
      ended(e);
    } else if (event instanceof DveSubmitted e) {
      if (e.getDve().getHomeSite().isEmpty()) {
        submitted(e.getDve().getId(), atMs);
        tallies.requests(grid).traded();
      } else {
        overflowedFrom.put(e.getDve().getId(), e.getDve().getHomeSite());
        tallies.site(e.getDve().getHomeSite()).jobs.traded();
      }
    } else if (event instanceof DveWithdrawn e) {
      overflowedFrom.remove(e.getId());
    } else if (event instanceof ManagerConfigured) {
      // A grid with no sites and no requests still gets its group.
      tallies.requests(grid);
    }
  }

  private void atBroker(long atMs, String grid, Message event) {
    if (event instanceof JobClosed job) {
      brokered.closed(job, info.measures(job.getSubmitMs()));
      for (RowSink sink : sinks) {
        sink.brokerJob(grid, job, atMs);
      }
      // Each attempt has its DVE's row. A job that never had one must still show.
      if (job.getDves() == 0) {
        ended(BrokerJobs.asRequest(grid, job, atMs));
      }
    }
  }

  private void submitted(String id, long atMs) {
    if (!begun) {
      begun = true;
      for (RowSink sink : sinks) {
        sink.begin(atMs, tallies.grids());
      }
    }
    if (!info.measures(atMs)) {
      unmeasured.add(id);
    }
  }

  private void ended(JobEnded job) {
    if (!unmeasured.isEmpty()) {
      unmeasured.remove(job.getId());
    }
    Tally tally =
        job.getHomeSite().isEmpty()
            ? tallies.requests(job.getGrid())
            : tallies.site(job.getHomeSite()).jobs;
    tally.ended(job, auditor.takeNeedlessWaitMs(job.getId()), info.measures(job.getSubmitMs()));
    if (info.measures(job.getSubmitMs())) {
      tallies.compareWithLog(job);
    }
    reasons.count(job);
    for (RowSink sink : sinks) {
      sink.job(job);
    }
    ended.lazySet(ended.get() + 1);
  }

  private void ranAtHome(LeaseRow lease) {
    leased(lease, tallies.site(lease.site()).jobs, false);
  }

  private void ranInGrid(Tenure tenure, String site, long endMs) {
    LeaseRow lease = LeaseRow.of(tenure, site, endMs);
    String home = overflowedFrom.get(lease.id());
    trades.leased(lease);
    leased(
        lease,
        home == null ? tallies.requests(tenure.getHolder()) : tallies.site(home).jobs,
        home == null);
  }

  private void leased(LeaseRow lease, Tally holder, boolean request) {
    if (unmeasured.isEmpty() || !unmeasured.contains(lease.id())) {
      holder.held(lease, request);
      tallies.site(lease.site()).providedSlotMs += lease.slotMs();
    }
    for (RowSink sink : sinks) {
      sink.lease(lease);
    }
  }

  /** Takes the run's listeners, if it has any, to ask them for their metrics. */
  public Summary finish(HostReport host, @Nullable ListenerFeed listeners) {
    auditor.finish();
    Map<String, Group> groups = tallies.groups();
    Group all = Objects.requireNonNull(groups.remove(Summary.ALL));
    return new Summary(
        info,
        host,
        all,
        Collections.unmodifiableMap(groups),
        Collections.unmodifiableMap(tallies.slots()),
        List.copyOf(reasons.list()),
        List.copyOf(trades.list()),
        brokered,
        auditor.violationCount(),
        auditor.violations(),
        List.copyOf(expectations.unmet()),
        listeners == null ? Map.of() : listeners.report(groups.keySet()),
        Collections.unmodifiableMap(tallies.fidelity()));
  }
}
