package org.intergrid.sim.results.recording;

import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.AssertionRegistered;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.PermissionRedeemed;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.PermissionsReceived;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.SlotsBooked;
import org.intergrid.protocol.wire.SlotsConfirmed;
import org.intergrid.protocol.wire.SlotsSought;
import org.intergrid.protocol.wire.Tenure;
import org.intergrid.protocol.wire.WaitlistJoined;

/**
 * Brings events into this processor's cache just before they are audited. Another processor made
 * them, so the first read of each object is slow. The audit would wait for those reads one at a
 * time. Here no read depends on another event's, so the processor has many under way at once.
 * Nothing but speed depends on what is read.
 */
final class ReadAhead {
  /** The compiler would drop reads that lead nowhere. */
  @SuppressWarnings("unused")
  private int checksum;

  void fetch(Address[] sources, Object[] events, int from, int to) {
    int sum = 0;
    // The events come first, since a branch on the type of one that is not here would hold up the
    // rest.
    for (int i = from; i < to; i++) {
      sum += events[i].getClass().getModifiers() + sources[i].name().hashCode();
    }
    for (int i = from; i < to; i++) {
      sum +=
          switch (sources[i].role()) {
            case SITE -> atSite(events[i]);
            case GATEWAY -> atGateway(events[i]);
            case MANAGER -> atManager(events[i]);
            default -> 0;
          };
    }
    checksum = sum;
  }

  private static int atSite(Object event) {
    if (event instanceof LocalJobQueued e) {
      return e.getJob().getId().length()
          + e.getJob().getSlots()
          + e.getJob().getBatch().getGroupSize();
    } else if (event instanceof LocalJobStarted e) {
      return e.getId().length();
    } else if (event instanceof JobEnded e) {
      return read(e);
    } else if (event instanceof SlotsConfirmed e) {
      return e.getHold().getId().length() + (int) e.getHold().getEndMs();
    } else if (event instanceof PermissionRedeemed e) {
      return e.getRedemption().getPermission().getSlots();
    } else if (event instanceof HoldReleased e) {
      Tenure tenure = e.getTenure();
      return e.getId().length()
          + tenure.getJobId().length()
          + tenure.getPathCount()
          + tenure.getSlots();
    }
    return 0;
  }

  private static int atGateway(Object event) {
    if (event instanceof SlotsBooked e) {
      PermissionRequest request = e.getBooking().getRequest();
      return e.getBooking().getSlots()
          + request.getId().length()
          + request.getPathCount()
          + request.getDemand().getMove();
    } else if (event instanceof PermissionIssued e) {
      Permission permission = e.getPermission();
      return (permission.getPathCount() > 0 ? permission.getPath(0).length() : 0)
          + permission.getSlots()
          + (int) permission.getBillingMs();
    } else if (event instanceof PermissionReleased e) {
      return e.getId().length() + e.getSlotsLeft() + (int) e.getPaid();
    } else if (event instanceof AssertionRegistered e) {
      return e.getAssertion().getSite().length() + e.getAssertion().getCapacity();
    } else if (event instanceof WaitlistJoined e) {
      return e.getJoin().getId().length();
    }
    return 0;
  }

  private static int atManager(Object event) {
    if (event instanceof DveSubmitted e) {
      RequestSpec spec = e.getDve().getSpec();
      return e.getDve().getId().length()
          + e.getDve().getHomePartsCount()
          + spec.getSlots()
          + spec.getTaskMsCount()
          + spec.getUser().length();
    } else if (event instanceof SlotsSought e) {
      return e.getDemand().getId().length() + e.getDemand().getHolder().length();
    } else if (event instanceof PermissionsReceived e) {
      return e.getPermissionsCount() > 0 ? e.getPermissions(0).getSlots() : 0;
    } else if (event instanceof JobEnded e) {
      return read(e);
    }
    return 0;
  }

  /** It spans three lines of the cache. */
  private static int read(JobEnded job) {
    return job.getId().length()
        + job.getUser().length()
        + job.getGrid().length()
        + job.getHomeSite().length()
        + job.getRetries()
        + (int) job.getDeadlineMs();
  }
}
