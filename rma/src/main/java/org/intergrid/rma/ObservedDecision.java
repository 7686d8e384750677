package org.intergrid.rma;

import com.google.protobuf.Message;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ForwardingContext;
import org.intergrid.protocol.hosting.Observers;
import org.intergrid.protocol.policy.EndedWork;
import org.intergrid.protocol.policy.EndedWork.Ending;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.protocol.wire.LocalJobInterrupted;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.rma.leases.GuestWork;
import org.intergrid.rma.site.SitePolicies;
import org.jspecify.annotations.Nullable;

/** Tells a site's policies of each start and end, just after its event has been recorded. */
final class ObservedDecision extends ForwardingContext {
  private final SiteState site;
  private final SitePolicies policies;

  private ObservedDecision(SiteState site, SitePolicies policies, Context host) {
    super(host);
    this.site = site;
    this.policies = policies;
  }

  /** The context to decide with, which is the host's own if no policy listens. */
  static Context of(SiteState site, SitePolicies policies, Context host) {
    return policies.jobObservers().isEmpty() ? host : new ObservedDecision(site, policies, host);
  }

  @Override
  public void record(Message event) {
    if (event instanceof JobEnded ended) {
      end(event, site.jobWork.running(ended.getId()), Ending.COMPLETED);
    } else if (event instanceof LocalJobInterrupted interrupted) {
      end(event, site.jobWork.running(interrupted.getId()), Ending.FAILED);
    } else if (event instanceof HoldReleased released) {
      end(event, GuestWork.permitted(site.holds, released.getId()), Ending.of(released.getCause()));
    } else {
      host.record(event);
      if (event instanceof LocalJobStarted started) {
        start(site.jobWork.running(started.getId()));
      } else if (event instanceof LeaseStarted started) {
        start(GuestWork.permitted(site.holds, started.getId()));
      }
    }
  }

  private void start(@Nullable Work work) {
    if (work != null) {
      observersOf(work).onStart(work);
    }
  }

  private void end(Message event, @Nullable Work work, Ending ending) {
    host.record(event);
    if (work != null) {
      observersOf(work).onEnd(new EndedWork(work, nowMs(), ending));
    }
  }

  private Observers observersOf(Work work) {
    return work.local() ? policies.jobObservers() : policies.guestObservers();
  }
}
