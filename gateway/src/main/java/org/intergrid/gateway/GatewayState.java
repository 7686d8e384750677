package org.intergrid.gateway;

import com.google.protobuf.Message;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.intergrid.gateway.borrowing.NegotiationBook;
import org.intergrid.gateway.inventory.ReviewBook;
import org.intergrid.gateway.inventory.SlotCharges;
import org.intergrid.gateway.inventory.SlotInventory;
import org.intergrid.gateway.inventory.TrackedPermission;
import org.intergrid.gateway.permissions.LoanBook;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.queries.QueryBook;
import org.intergrid.gateway.waitlist.WaitlistBook;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.hosting.PolicyBook;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.wire.AssertionRegistered;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.ContractEnded;
import org.intergrid.protocol.wire.ContractSigned;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.GatewayConfig;
import org.intergrid.protocol.wire.GatewayConfigured;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.UsualLatenessSet;

/** All that a gateway knows. Only events change it. */
final class GatewayState {
  final GatewaySettings settings = new GatewaySettings();
  final ContractBook contracts = new ContractBook();
  final SlotCharges charges = new SlotCharges();
  final SlotInventory inventory = new SlotInventory(settings, contracts, charges);
  final ReviewBook reviews = new ReviewBook();
  final LoanBook loans = new LoanBook(contracts, charges);
  final WaitlistBook waitlist = new WaitlistBook();
  final NegotiationBook negotiations = new NegotiationBook();
  final QueryBook queries = new QueryBook();
  final WorkBook work = new WorkBook();
  final PolicyBook policies = new PolicyBook(this::begunWork);

  /** The bookings and loans that have permissions, by id. */
  Stream<TrackedPermission> granted() {
    return Stream.<TrackedPermission>concat(inventory.bookings().stream(), loans.all().stream())
        .filter(tracked -> tracked.permission() != null)
        .sorted(Comparator.comparing(tracked -> tracked.request().getId()));
  }

  private List<Work> begunWork() {
    return granted()
        .filter(tracked -> work.hasBegun(tracked.request().getId()))
        .map(tracked -> GatewayView.work(tracked, true, settings))
        .toList();
  }

  long nextWakeMs() {
    long nextMs = Math.min(inventory.nextIssueMs(), negotiations.nextDueMs());
    nextMs = Math.min(nextMs, Math.min(reviews.nextMs(), waitlist.nextLapseMs()));
    return Math.min(nextMs, Math.min(work.nextStartMs(), queries.nextWakeMs()));
  }

  boolean isIdle() {
    return negotiations.isEmpty()
        && inventory.isEmpty()
        && loans.isEmpty()
        && queries.holdsNothing();
  }

  /** Whether any work, here or at a peer, could gain from more room at this gateway's sites. */
  boolean hasWaitingWork() {
    return inventory.hasPlannedBooking() || negotiations.hasDeferred() || waitlist.hasListeners();
  }

  /**
   * The slots that a demand's user holds or awaits through this gateway, besides that demand and
   * what its DVE has given up for it.
   */
  int slotsInHand(Demand applicant) {
    Predicate<Demand> sameUser =
        other ->
            other.getUser().equals(applicant.getUser())
                && other.getHolder().equals(applicant.getHolder())
                && !other.getId().equals(applicant.getId())
                && !(applicant.getStartsAgain() && other.getJobId().equals(applicant.getJobId()));
    // While a demand is being negotiated, its bookings and loans are counted with it.
    Predicate<Demand> settled = sameUser.and(other -> !negotiations.isNegotiating(other.getId()));
    long slots =
        negotiations.slotsSought(sameUser)
            + inventory.slotsBooked(settled)
            + loans.slotsGranted(settled);
    return (int) Math.min(slots, Integer.MAX_VALUE);
  }

  void apply(Message event, long atMs) {
    if (event instanceof PermissionReleased released) {
      contracts.debts().settle(released);
      work.release(released, policies, atMs);
    } else if (event instanceof AssertionRegistered registered) {
      queries.register(registered.getAssertion());
    }
    if (negotiations.apply(event, atMs)
        || inventory.apply(event, atMs)
        || loans.apply(event, settings.name(), atMs)
        || waitlist.apply(event, settings.name())
        || work.apply(event, policies, atMs)
        || policies.apply(event, atMs)
        || reviews.apply(event)
        || queries.apply(event)) {
      return;
    }
    if (event instanceof ContractSigned signed) {
      sign(signed.getContract());
    } else if (event instanceof ContractEnded ended) {
      contracts.end(settings.name(), ended.getBorrower(), ended.getLender());
      if (ended.getByOperator() && ended.getBorrower().equals(settings.name())) {
        contracts.addFormerLender(ended.getLender());
      }
    } else if (event instanceof GatewayConfigured configured) {
      configure(configured.getConfig());
    } else if (event instanceof UsualLatenessSet usual) {
      setUsualLateness(usual.getLatenessMs());
    } else {
      throw new IllegalArgumentException("not a gateway's event: " + Wire.typeOf(event));
    }
  }

  private void sign(Contract contract) {
    contracts.sign(settings.name(), contract);
    if (contract.getLender().equals(settings.name()) && ContractBook.isLimited(contract)) {
      inventory.chargeContract(contract.getBorrower());
      loans.chargeContract(contract.getBorrower());
    }
  }

  private void configure(GatewayConfig changed) {
    settings.configure(changed);
    inventory.onSettingsChanged();
  }

  private void setUsualLateness(long latenessMs) {
    settings.setUsualLateness(latenessMs);
    inventory.onSettingsChanged();
  }

  GatewaySnapshot snapshot() {
    GatewaySnapshot.Builder snapshot = GatewaySnapshot.newBuilder().setConfig(settings.config());
    settings.usualLatenessMs().ifPresent(snapshot::setUsualLatenessMs);
    contracts.snapshot(snapshot);
    inventory.snapshot(snapshot);
    reviews.snapshot(snapshot);
    loans.snapshot(snapshot);
    negotiations.snapshot(snapshot);
    waitlist.snapshot(snapshot);
    work.snapshot(snapshot);
    policies.snapshot().ifPresent(snapshot::setPolicies);
    queries.snapshot(snapshot);
    return snapshot.build();
  }

  void restore(GatewaySnapshot snapshot) {
    configure(snapshot.getConfig());
    if (snapshot.hasUsualLatenessMs()) {
      setUsualLateness(snapshot.getUsualLatenessMs());
    }
    contracts.debts().restore(snapshot);
    snapshot.getContractsList().forEach(this::sign);
    snapshot.getFormerLendersList().forEach(contracts::addFormerLender);
    inventory.restore(snapshot);
    reviews.restore(snapshot);
    loans.restore(snapshot, settings.name());
    negotiations.restore(snapshot);
    waitlist.restore(snapshot, settings.name());
    work.restore(snapshot);
    policies.restore(snapshot.getPolicies());
    queries.restore(snapshot);
  }
}
