package org.intergrid.sim.results.metrics;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.DveStarted;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.DveWithdrawn;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseShrunk;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.ManagerConfigured;
import org.intergrid.protocol.wire.MessageSent;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.Settlement;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.sim.audit.Verdicts;
import org.intergrid.sim.results.BrokerJobs;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.HostReport;
import org.intergrid.sim.results.ReportedSpan;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import org.intergrid.sim.results.listening.ListenerFeed;
import org.intergrid.sim.results.rows.HoldKey;
import org.intergrid.sim.results.rows.LeaseRow;
import org.intergrid.sim.results.rows.RowSink;
import org.jspecify.annotations.Nullable;

/** Finds the rows in a run's events, and adds those up. An auditor has had each event before. */
public final class Projection implements EventSink {
  public final AtomicLong ended = new AtomicLong();

  private final RunInfo info;
  private final Verdicts verdicts;

  /** Leases count from this time. */
  private final long leasesFromMs;

  private final GroupTallies tallies;
  private final Trades trades = new Trades();
  private final Reasons reasons = new Reasons();
  private final FidelityTallies fidelity = new FidelityTallies();
  private final BrokerJobs brokered = new BrokerJobs();
  private final Expectations expectations;
  private final RowSink[] sinks;
  private final Placements placements;
  private boolean begun;

  public Projection(RunInfo info, List<RowSink> sinks, Verdicts verdicts) {
    this.info = info;
    this.verdicts = verdicts;
    ReportedSpan span = info.conditions().span();
    leasesFromMs = span == null ? Long.MIN_VALUE : span.fromMs();
    tallies = new GroupTallies(info);
    expectations = new Expectations(info.expectations());
    List<RowSink> all = new ArrayList<>(sinks);
    if (!info.expectations().isEmpty()) {
      all.add(expectations);
    }
    this.sinks = all.toArray(new RowSink[0]);
    placements = new Placements(this.sinks, leasesFromMs);
  }

  @Override
  public void accept(long atMs, Address source, Message event) {

    if (event instanceof MessageSent e) {
      expectations.sent(e);
    } else if (source.role() == Address.Role.SITE) {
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
      ended(
          e,
          e.getRanAtHome()
              ? LeaseRow.atHome(e.getId(), site, e.getSlots(), e.getStartMs(), e.getEndMs())
                  .since(leasesFromMs)
              : null);
    } else if (event instanceof LocalJobQueued) {
      submitted(atMs);
    } else if (event instanceof HoldReleased e) {
      if (e.hasTenure()) {
        leased(LeaseRow.of(e.getTenure(), site, atMs), e.getCause());
      }
      if (e.getViolation()) {
        tallies.site(site).violatedPermissions++;
      }
    } else if (event instanceof LeaseShrunk e && e.hasTenure()) {
      leased(LeaseRow.of(e.getTenure(), site, atMs), Cause.HANDED_BACK);
    } else if (event instanceof LocalJobInterrupted e) {
      leased(
          LeaseRow.atHome(e.getId(), site, e.getSlots(), e.getStartMs(), atMs), Cause.SITE_FAILED);
    } else if (event instanceof SiteConfigured e) {
      tallies.site(site).configured(e.getConfig());
    } else if (event instanceof CapacityChanged e) {
      tallies.capacityChanged(site, atMs, e);
      for (RowSink sink : sinks) {
        sink.capacity(site, atMs, e);
      }
    }
  }

  private void atManager(long atMs, String grid, Message event) {
    if (event instanceof JobEnded e) {
      ended(e, null);
    } else if (event instanceof DveSubmitted e) {
      submitted(atMs);
      tallies.traded(grid, e.getDve());
    } else if (event instanceof DveStarted e) {
      for (RowSink sink : sinks) {
        sink.attemptStarted(e.getId(), e.getAtMs());
      }
    } else if (event instanceof AttemptLost e) {
      attemptLost(e.getId(), atMs);
    } else if (event instanceof DveWithdrawn e) {
      attemptLost(e.getId(), atMs);
    } else if (event instanceof ManagerConfigured) {
      // A grid with no sites and no requests still gets its group.
      tallies.requests(grid);
    }
  }

  private void attemptLost(String id, long atMs) {
    for (RowSink sink : sinks) {
      sink.attemptLost(id, atMs);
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
        ended(BrokerJobs.asRequest(grid, job, atMs), null);
      }
    }
  }

  private void submitted(long atMs) {
    if (!begun) {
      begun = true;
      tallies.firstSubmitted(atMs);
      for (RowSink sink : sinks) {
        sink.begin(atMs);
      }
    }
  }

  /** Takes the lease that ends with the job, if it ran at its own site. */
  private void ended(JobEnded job, @Nullable LeaseRow atHome) {
    if (atHome != null) {
      write(atHome);
    }
    tallies.ended(job, atHome, verdicts.takeNeedlessWaitMs(job.getId()));
    reasons.count(job);
    if (info.measures(job.getSubmitMs())) {
      fidelity.ended(job);
    }
    for (RowSink sink : sinks) {
      sink.job(job);
    }
    ended.lazySet(ended.get() + 1);
  }

  /** Takes an event whose rows and payments are in the results of an earlier span. */
  public void countedEarlier(Address source, Message event) {
    if (source.role() == Address.Role.SITE) {
      placements.writtenEarlier(source.name(), event);
    }
  }

  /** Takes the part so far of a lease that goes on beyond the events. */
  public void unfinishedLease(HoldKey hold, LeaseRow whole) {
    placements.unfinished(hold, whole);
    LeaseRow lease = count(whole);
    for (RowSink sink : sinks) {
      sink.unfinishedLease(lease);
    }
  }

  /** Takes a lease at another deployment's site, which has no events here. */
  public void foreignLease(LeaseRow whole) {
    tallies.markForeign(whole.site());
    LeaseRow lease = count(whole);
    for (RowSink sink : sinks) {
      sink.foreignLease(lease);
    }
  }

  /** Takes a payment for another deployment's borrower, whose books are not here. */
  public void peerPaid(Settlement settlement) {
    trades.paid(settlement.getBorrower(), settlement.getLender(), settlement.getAmount());
  }

  /** Likewise for another deployment's lender. */
  public void peerEarned(Settlement settlement) {
    trades.earned(settlement.getBorrower(), settlement.getLender(), settlement.getAmount());
  }

  private void leased(LeaseRow whole, Cause cause) {
    LeaseRow lease = count(whole);
    if (cause == Cause.FINISHED || cause == Cause.HANDED_BACK) {
      write(lease);
    } else {
      for (RowSink sink : sinks) {
        sink.takenLease(lease, cause);
      }
    }
  }

  /** Counts and returns the part of a lease that the results cover. */
  private LeaseRow count(LeaseRow whole) {
    LeaseRow lease = whole.since(leasesFromMs);
    trades.leased(lease);
    tallies.leased(lease);
    return lease;
  }

  private void write(LeaseRow lease) {
    for (RowSink sink : sinks) {
      sink.lease(lease);
    }
  }

  /** Takes the run's listeners, if it has any, to ask them for their metrics. */
  public Summary finish(HostReport host, @Nullable ListenerFeed listeners) {

    Map<String, Group> groups = tallies.groups();
    Group all = Objects.requireNonNull(groups.remove(Summary.ALL));
    Map<String, Map<String, Double>> custom =
        listeners == null ? Map.of() : listeners.report(groups.keySet());
    NamedFigures figures = new NamedFigures(all, groups, trades.list(), host.messages(), custom);
    return new Summary(
        info,
        host,
        all,
        Collections.unmodifiableMap(groups),
        Collections.unmodifiableMap(tallies.slots()),
        List.copyOf(reasons.list()),
        List.copyOf(trades.list()),
        brokered,
        verdicts.violationCount(),
        verdicts.violations(),
        List.copyOf(expectations.unmet(figures)),
        custom,
        Collections.unmodifiableMap(fidelity.scores()),
        Collections.unmodifiableSet(tallies.clouds()));
  }
}
