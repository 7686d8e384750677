package org.intergrid.sim.scenario.messages;

import com.google.protobuf.Message;
import org.intergrid.broker.wire.AttemptMeasured;
import org.intergrid.broker.wire.JobBegan;
import org.intergrid.broker.wire.JobMatched;
import org.intergrid.broker.wire.JobNotice;
import org.intergrid.broker.wire.MatchJob;
import org.intergrid.broker.wire.PlaceJob;
import org.intergrid.broker.wire.WithdrawJob;
import org.intergrid.protocol.ids.DemandId;
import org.intergrid.protocol.ids.PermissionId;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.CancelDemand;
import org.intergrid.protocol.wire.ChangeAnswer;
import org.intergrid.protocol.wire.ChangeDemand;
import org.intergrid.protocol.wire.ClaimAnswer;
import org.intergrid.protocol.wire.ClaimJob;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.ConfirmationAnswer;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DemandGranted;
import org.intergrid.protocol.wire.DemandRefused;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.DestroyDve;
import org.intergrid.protocol.wire.DveUpdate;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.JoinWaitlist;
import org.intergrid.protocol.wire.LeaseReady;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.LeaveWaitlist;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.OverflowClosed;
import org.intergrid.protocol.wire.PermissionGranted;
import org.intergrid.protocol.wire.PermissionNotice;
import org.intergrid.protocol.wire.PermissionRefused;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.ProlongLease;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.RoomNotice;
import org.intergrid.protocol.wire.ShrinkLease;
import org.intergrid.protocol.wire.SlotsReleased;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.protocol.wire.WithdrawPermission;

/**
 * Finds the job or request that a message is about. Most messages have it only within another id.
 */
public final class MessageSubjects {

  private MessageSubjects() {}

  /** Its id, or empty if the message is about none. */
  public static String of(Message message) {
    String id = exchangeOrPermission(message);
    // An exchange's id and a permission's are both a demand's with one more part.
    return id.isEmpty() ? named(message) : new PermissionId(id).demand().dveId();
  }

  private static String exchangeOrPermission(Message message) {
    if (message instanceof Offer m) {
      return m.getExchange();
    } else if (message instanceof OfferAnswer m) {
      return m.getExchange();
    } else if (message instanceof PermissionRequest m) {
      return m.getId();
    } else if (message instanceof ConfirmSlots m) {
      return m.getId();
    } else if (message instanceof ConfirmationAnswer m) {
      return m.getId();
    } else if (message instanceof BookingPromised m) {
      return m.getId();
    } else if (message instanceof PermissionRefused m) {
      return m.getId();
    } else if (message instanceof WithdrawPermission m) {
      return m.getId();
    } else if (message instanceof JoinWaitlist m) {
      return m.getId();
    } else if (message instanceof LeaveWaitlist m) {
      return m.getId();
    } else if (message instanceof RoomNotice m) {
      return m.getId();
    } else if (message instanceof DeployServices m) {
      return m.getId();
    } else if (message instanceof ShrinkLease m) {
      return m.getId();
    } else if (message instanceof ExtendPermission m) {
      return m.getId();
    } else if (message instanceof ExtensionAnswer m) {
      return m.getId();
    } else if (message instanceof ProlongLease m) {
      return m.getId();
    } else if (message instanceof SlotsReleased m) {
      return m.getId();
    }
    return "";
  }

  private static String named(Message message) {
    if (message instanceof Demand m) {
      return m.getJobId();
    } else if (message instanceof MachinesStarted m) {
      return m.getJobId();
    } else if (message instanceof LeaseReady m) {
      return m.getJobId();
    } else if (message instanceof LeaseReport m) {
      return m.getJobId();
    } else if (message instanceof ChangeDemand m) {
      return new DemandId(m.getDemandId()).dveId();
    } else if (message instanceof ChangeAnswer m) {
      return new DemandId(m.getDemandId()).dveId();
    } else if (message instanceof CancelDemand m) {
      return new DemandId(m.getDemandId()).dveId();
    } else if (message instanceof DemandGranted m) {
      return new DemandId(m.getDemandId()).dveId();
    } else if (message instanceof DemandRefused m) {
      return new DemandId(m.getDemandId()).dveId();
    } else if (message instanceof PermissionGranted m) {
      return m.getPermission().getJobId();
    } else if (message instanceof PermissionNotice m) {
      return m.getPermission().getJobId();
    } else if (message instanceof RedeemPermission m) {
      return m.getPermission().getJobId();
    }
    return submitted(message);
  }

  /**
   * These pass between a DVE Manager and the site or broker that gives it work, or among brokers.
   */
  private static String submitted(Message message) {
    if (message instanceof SubmitDve m) {
      return m.getId();
    } else if (message instanceof DestroyDve m) {
      return m.getId();
    } else if (message instanceof DveUpdate m) {
      return m.getId();
    } else if (message instanceof ClaimJob m) {
      return m.getId();
    } else if (message instanceof ClaimAnswer m) {
      return m.getId();
    } else if (message instanceof OverflowClosed m) {
      return m.getId();
    } else if (message instanceof JobBegan m) {
      return m.getId();
    } else if (message instanceof JobNotice m) {
      return m.getId();
    } else if (message instanceof PlaceJob m) {
      return m.getDveId();
    } else if (message instanceof WithdrawJob m) {
      return m.getDveId();
    }
    return advised(message);
  }

  private static String advised(Message message) {
    if (message instanceof MatchJob m) {
      return m.getDveId();
    } else if (message instanceof JobMatched m) {
      return m.getDveId();
    }
    return message instanceof AttemptMeasured m ? m.getDveId() : "";
  }
}
