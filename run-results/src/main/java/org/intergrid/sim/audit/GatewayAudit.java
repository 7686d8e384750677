package org.intergrid.sim.audit;

import com.google.protobuf.Message;
import org.intergrid.protocol.wire.AssertionRegistered;
import org.intergrid.protocol.wire.BookingDropped;
import org.intergrid.protocol.wire.BookingMoved;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.ContractEnded;
import org.intergrid.protocol.wire.ContractSigned;
import org.intergrid.protocol.wire.DemandAdmitted;
import org.intergrid.protocol.wire.DemandClosed;
import org.intergrid.protocol.wire.ExtensionReserved;
import org.intergrid.protocol.wire.ExtensionSettled;
import org.intergrid.protocol.wire.GatewayConfigured;
import org.intergrid.protocol.wire.LoanGranted;
import org.intergrid.protocol.wire.LoanRefused;
import org.intergrid.protocol.wire.LoanRequested;
import org.intergrid.protocol.wire.MoveAbandoned;
import org.intergrid.protocol.wire.MoveBegun;
import org.intergrid.protocol.wire.MoveCompleted;
import org.intergrid.protocol.wire.OffersClosed;
import org.intergrid.protocol.wire.OffersMade;
import org.intergrid.protocol.wire.PartPromised;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.SlotsBooked;
import org.intergrid.protocol.wire.UsualLatenessSet;
import org.intergrid.protocol.wire.WaitlistJoined;
import org.intergrid.protocol.wire.WaitlistLeft;
import org.intergrid.sim.audit.tables.StringTable;
import org.jspecify.annotations.Nullable;

/** Holds one gateway's grants against its assertions and contracts, and lists what it has open. */
final class GatewayAudit {
  final String name;
  final DebtAudit debts = new DebtAudit();
  boolean configured;

  private final Audits audits;
  private final ViolationLog log;
  private final LedgerAudit ledger;
  private final AssertionAudit assertions = new AssertionAudit();
  private final StringTable<Contract> contractsByBorrower = new StringTable<>();
  private final StringTable<Occupancy> lentByBorrower = new StringTable<>();
  private final StringTable<Grant> grants = new StringTable<>();
  private final OpenIds demands = new OpenIds("negotiation");
  private final OpenIds exchanges = new OpenIds("offer");
  private final OpenIds waitlist = new OpenIds("waitlist entry");
  private final MoveAudit moves;
  private final PrecedenceAudit precedence;

  private final QueryAudit queries;

  GatewayAudit(String name, Audits audits, LedgerAudit ledger) {
    this.name = name;
    this.audits = audits;
    log = audits.log;
    this.ledger = ledger;
    moves = new MoveAudit(name, log);
    precedence = new PrecedenceAudit(name, log);
    queries = new QueryAudit(name, log);
  }

  @Nullable Grant grant(String id) {
    return grants.get(id);
  }

  /** A site has ended or shrunk a lease that this gateway lent to one peer or had of another. */
  void leaseCounted(Permission permission, long slotMs, int slotsLeft) {
    countDebt(permission, slotMs);
    Grant grant = grants.get(permission.getId());
    if (grant != null) {
      grant.leaseCounted(log.nowMs, slotsLeft);
    }
  }

  void countDebt(Permission permission, long slotMs) {
    int place = permission.getPathList().indexOf(name);
    if (place > 0) {
      debts.used(permission.getPath(place - 1), slotMs);
    }
    if (place < permission.getPathCount() - 1) {
      debts.used(permission.getPath(place + 1), -slotMs);
    }
  }

  void accept(Message event) {
    if (event instanceof AssertionRegistered e) {
      assertions.registered(e.getAssertion());
      queries.registered(e.getAssertion());
    } else if (event instanceof DemandAdmitted e) {
      demands.open(e.getDemand().getId());
    } else if (event instanceof DemandClosed e) {
      demands.close(e.getDemandId());
      moves.closed(e.getDemandId());
    } else if (event instanceof OffersMade e) {
      exchanges.open(e.getExchange());
    } else if (event instanceof OffersClosed e) {
      exchanges.close(e.getExchange());
    } else if (event instanceof SlotsBooked e) {
      PermissionRequest request = e.getBooking().getRequest();
      Grant grant = open(request.getId());
      grant.move = request.getDemand().getMove();
      grant.booked = request;
      precedence.planned(request);
      queries.booked(request.getId(), e.getBooking().getSite());
    } else if (event instanceof LoanRequested e) {
      open(e.getLoan().getRequest().getId());
    } else if (event instanceof BookingDropped e) {
      if (!e.getForId().isEmpty()) {
        precedence.gaveWay(booked(e.getId()), e.getForId());
      }
      abandon(e.getId());
    } else if (event instanceof BookingMoved e) {
      precedence.planned(booked(e.getId()));
    } else if (event instanceof GatewayConfigured e) {
      configured = true;
      precedence.configure(e.getConfig());
      moves.configure(e.getConfig());
    } else if (event instanceof LoanRefused e) {
      abandon(e.getId());
    } else if (event instanceof PermissionIssued e) {
      granted(e.getPermission(), true);
    } else if (event instanceof LoanGranted e) {
      granted(e.getPermission(), false);
    } else if (event instanceof PermissionReleased e) {
      released(e);
    } else if (event instanceof ExtensionReserved e) {
      reserved(e);
    } else if (event instanceof ExtensionSettled e) {
      settled(e);
    } else if (event instanceof ContractSigned e && e.getContract().getLender().equals(name)) {
      contractsByBorrower.put(e.getContract().getBorrower(), e.getContract());
    } else if (event instanceof ContractEnded e && e.getLender().equals(name)) {
      contractsByBorrower.remove(e.getBorrower());
    } else {
      rebooking(event);
    }
  }

  private void rebooking(Message event) {
    if (event instanceof PartPromised e) {
      moves.promised(e);
    } else if (event instanceof WaitlistJoined e) {
      waitlist.open(e.getJoin().getId());
    } else if (event instanceof WaitlistLeft e) {
      waitlist.close(e.getId());
    } else if (event instanceof MoveBegun e) {
      moves.begun(e);
    } else if (event instanceof MoveCompleted e) {
      moves.completed(e);
    } else if (event instanceof MoveAbandoned e) {
      moves.abandoned(e);
    } else if (event instanceof UsualLatenessSet) {
      moves.expectPunctuality();
    } else {
      queries.accept(event);
    }
  }

  private PermissionRequest booked(String id) {
    Grant grant = grants.get(id);
    return grant == null ? PermissionRequest.getDefaultInstance() : grant.booked;
  }

  private Grant open(String id) {
    return grants.computeIfAbsent(id, unused -> new Grant());
  }

  private void abandon(String id) {
    Grant grant = grants.get(id);
    // Only the site's word frees a permission, so one that was granted stays open.
    if (grant != null && grant.permission == null) {
      grants.remove(id);
    }
  }

  private void granted(Permission permission, boolean issued) {
    Grant grant = open(permission.getId());
    if (grant.permission != null) {
      report(issued ? Invariant.ASSERTIONS : Invariant.CONTRACTS, permission, "twice");
      return;
    }
    moves.granted(permission);
    grant.grant(permission);
    grant.issued = issued;
    if (issued) {
      report(
          Invariant.ASSERTIONS,
          permission,
          assertions.issued(grant, permission, grants, log.nowMs));
    }
    int place = permission.getPathList().indexOf(name);
    if (place < 0) {
      report(Invariant.CONTRACTS, permission, "without being on its path");
    } else if (place > 0) {
      String borrower = permission.getPath(place - 1);
      grant.borrower = borrower;
      grant.countIn(lentTo(borrower), log.nowMs);
      report(Invariant.CONTRACTS, permission, beyondContract(borrower, grant.startMs, grant.endMs));
    }
  }

  private Occupancy lentTo(String borrower) {
    return lentByBorrower.computeIfAbsent(borrower, unused -> new Occupancy());
  }

  private @Nullable String beyondContract(String borrower, long startMs, long endMs) {
    Contract contract = contractsByBorrower.get(borrower);
    if (contract == null) {
      return "to " + borrower + ", which has no contract with it";
    }
    String debt = debts.beyond(contract, grants);
    if (debt != null || !contract.hasMaxSlots()) {
      return debt;
    }
    Occupancy lent = lentTo(borrower);
    lent.advance(log.nowMs);
    long used = lent.firstAbove(contract.getMaxSlots(), startMs, endMs);
    return used == 0
        ? null
        : "making "
            + used
            + " slots lent to "
            + borrower
            + ", of "
            + contract.getMaxSlots()
            + " allowed";
  }

  private void reserved(ExtensionReserved event) {
    Grant grant = grants.get(event.getId());
    if (grant == null || grant.permission == null) {
      return;
    }
    long fromMs = grant.endMs;
    grant.change(grant.slots, event.getEndMs());
    grant.extensionBreach =
        grant.borrower == null ? null : beyondContract(grant.borrower, fromMs, grant.endMs);
  }

  private void settled(ExtensionSettled event) {
    Grant grant = grants.get(event.getId());
    if (grant == null || grant.permission == null) {
      return;
    }
    if (!event.getGranted()) {
      grant.change(grant.slots, grant.endBeforeMs);
      return;
    }
    report(Invariant.CONTRACTS, grant.permission, grant.extensionBreach);
    if (grant.issued && grant.endMs > Math.max(grant.endBeforeMs, grant.confirmedEndMs)) {
      report(Invariant.ASSERTIONS, grant.permission, "an extension that the site never confirmed");
    }
    grant.endBeforeMs = grant.endMs;
  }

  private void released(PermissionReleased event) {
    ledger.settle(name, event);
    Grant grant = grants.get(event.getId());
    if (grant == null) {
      log.report(
          Invariant.NOTHING_OPEN,
          "gateway " + name + " released " + event.getId() + ", which was not open");
      return;
    }
    if (grant.permission != null && audits.isFromForeignSite(grant.permission)) {
      leaseCounted(grant.permission, event.getUsedSlotMs(), event.getSlotsLeft());
    }
    grant.change(Math.min(grant.slots, event.getSlotsLeft()), grant.endMs);
    if (event.getSlotsLeft() == 0) {
      grants.remove(event.getId());
    }
  }

  private void report(Invariant invariant, Permission permission, @Nullable String how) {
    if (how != null) {
      log.report(invariant, "gateway " + name + " granted " + permission.getId() + " " + how);
    }
  }

  void finish() {
    precedence.finish();
    String where = " is still open at gateway " + name;
    log.reportLeft(Invariant.NOTHING_OPEN, grants.keys(), "permission ", where);
    demands.reportLeft(log, where);
    exchanges.reportLeft(log, where);
    waitlist.reportLeft(log, where);
    queries.finish();
  }
}
