package org.intergrid.sim.audit;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.AssertionRegistered;
import org.intergrid.protocol.wire.Booking;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.Contract;
import org.intergrid.protocol.wire.ContractSigned;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.HoldPhase;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.LeaseAdvanced;
import org.intergrid.protocol.wire.LeaseStarted;
import org.intergrid.protocol.wire.LoanGranted;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.ManagerConfig;
import org.intergrid.protocol.wire.ManagerConfigured;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.PermissionRedeemed;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.SlotsBooked;
import org.intergrid.protocol.wire.Steps;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.protocol.wire.Tenure;

/**
 * A run's events, written out by a test with no component behind them. Times are seconds. Every
 * site takes {@link #BOOT} to boot, and every hop costs one unit.
 */
public final class Transcript {
  public static final long BOOT = 10;

  private final List<Entry> entries = new ArrayList<>();

  private record Entry(long atMs, Address source, Message event) {}

  public Transcript at(long seconds, Address source, Message.Builder event) {
    entries.add(new Entry(seconds * 1000, source, event.build()));
    return this;
  }

  public Transcript grid(String name) {
    return at(
        -1,
        Address.manager(name),
        ManagerConfigured.newBuilder().setConfig(ManagerConfig.newBuilder().setGateway(name)));
  }

  /** A site that firmly asserts all its slots for a million seconds. */
  public Transcript site(String name, int slots) {
    String grid = Address.gridOf(name);
    SiteConfig.Builder config =
        SiteConfig.newBuilder().setGateway(grid).setSlots(slots).setBootMs(BOOT * 1000);
    at(-1, Address.site(name), SiteConfigured.newBuilder().setConfig(config));
    at(-1, Address.site(name), CapacityChanged.newBuilder().setUsable(slots));
    return grid(grid).asserts(-1, name, slots, 1_000_000);
  }

  public Transcript asserts(long seconds, String site, int slots, long until) {
    Steps.Builder steps =
        Steps.newBuilder().addAtMs(0).addSlots(slots).addAtMs(until * 1000).addSlots(0);
    return at(
        seconds,
        Address.gateway(Address.gridOf(site)),
        AssertionRegistered.newBuilder()
            .setAssertion(Assertion.newBuilder().setSite(site).setFirm(true).setSlots(steps)));
  }

  public Transcript contract(long seconds, String borrower, String lender, int maxSlots) {
    Contract.Builder contract =
        Contract.newBuilder().setBorrower(borrower).setLender(lender).setMaxSlots(maxSlots);
    return at(seconds, Address.gateway(lender), ContractSigned.newBuilder().setContract(contract));
  }

  /** A local job that completes. Its id names its site. */
  public Transcript local(String id, int slots, long submit, long start, long end) {
    Address site = queued(id, slots, submit, end - start);
    at(start, site, LocalJobStarted.newBuilder().setId(id));
    JobEnded.Builder ended = end(id, site.grid(), slots, submit, end).setHomeSite(site.name());
    return at(end, site, ended.setStartMs(start * 1000).setSlots(slots).setRanAtHome(true));
  }

  public Transcript rejected(String id, int slots, long submit, String reason) {
    Address site = queued(id, slots, submit, 1);
    JobEnded.Builder ended = end(id, site.grid(), slots, submit, submit).setHomeSite(site.name());
    return at(submit, site, ended.setOutcome(Outcome.REJECTED).setReason(reason));
  }

  public Address queued(String id, int slots, long submit, long run) {
    Address site = Address.site(id.substring(0, id.indexOf('#')));
    LocalJob.Builder job = LocalJob.newBuilder().setId(id).setSlots(slots).setRunMs(run * 1000);
    at(submit, site, LocalJobQueued.newBuilder().setJob(job));
    return site;
  }

  /** A request that is submitted a second before it boots, and completes at one site. */
  public Transcript request(String id, String path, String site, int slots, long start, long end) {
    String grid = path.split(">")[0];
    long submit = start - BOOT - 1;
    RequestSpec.Builder spec =
        RequestSpec.newBuilder().setSlots(slots).setDurationMs((end - start) * 1000);
    at(
        submit,
        Address.manager(grid),
        DveSubmitted.newBuilder().setDve(SubmitDve.newBuilder().setId(id).setSpec(spec)));
    part(id, id, path, site, slots, start, end);
    JobEnded.Builder ended = end(id, grid, slots, submit, end).setStartMs(start * 1000);
    return at(end + 2, Address.manager(grid), ended.setSlots(slots));
  }

  /** One permission's life. It is granted a second before its boot, and released one after. */
  public Transcript part(
      String id, String job, String path, String site, int slots, long start, long end) {
    List<String> gateways = List.of(path.split(">"));
    long from = start - BOOT;
    Permission.Builder permission =
        Permission.newBuilder()
            .setId(id)
            .setJobId(job)
            .setHolder(gateways.get(0))
            .addAllPath(gateways)
            .setSite(site)
            .setFirm(true)
            .setSlots(slots)
            .setStartMs(from * 1000)
            .setEndMs(end * 1000);
    for (int i = 0; i < gateways.size(); i++) {
      Address gateway = Address.gateway(gateways.get(i));
      PermissionReleased.Builder released = PermissionReleased.newBuilder().setId(id);
      if (i > 0) {
        released.setBorrower(gateways.get(i - 1)).setEarned(1_000_000);
      }
      if (i < gateways.size() - 1) {
        released.setLender(gateways.get(i + 1)).setPaid(1_000_000);
        at(from - 1, gateway, LoanGranted.newBuilder().setPermission(permission));
      } else {
        Booking.Builder booking =
            Booking.newBuilder().setRequest(PermissionRequest.newBuilder().setId(id));
        at(from - 2, gateway, SlotsBooked.newBuilder().setBooking(booking));
        at(from - 1, gateway, PermissionIssued.newBuilder().setPermission(permission));
      }
      at(end + 1, gateway, released);
    }
    Address rma = Address.site(site);
    RedeemPermission.Builder redemption = RedeemPermission.newBuilder().setPermission(permission);
    at(from, rma, PermissionRedeemed.newBuilder().setRedemption(redemption));
    at(from, rma, LeaseStarted.newBuilder().setId(id));
    at(start, rma, LeaseAdvanced.newBuilder().setId(id).setPhase(HoldPhase.WORKING));
    Tenure.Builder tenure =
        Tenure.newBuilder()
            .setJobId(job)
            .setHolder(gateways.get(0))
            .addAllPath(gateways)
            .setSlots(slots)
            .setStartMs(from * 1000);
    return at(end, rma, HoldReleased.newBuilder().setId(id).setTenure(tenure));
  }

  public static JobEnded.Builder end(String id, String grid, int slots, long submit, long end) {
    return JobEnded.newBuilder()
        .setId(id)
        .setGrid(grid)
        .setSlotsRequested(slots)
        .setSubmitMs(submit * 1000)
        .setEndMs(end * 1000);
  }

  /** Rewrites every event of a type. */
  public <T extends Message> Transcript change(Class<T> type, UnaryOperator<T> change) {
    entries.replaceAll(
        entry ->
            type.isInstance(entry.event)
                ? new Entry(entry.atMs, entry.source, change.apply(type.cast(entry.event)))
                : entry);
    return this;
  }

  public Transcript drop(Class<? extends Message> type) {
    entries.removeIf(entry -> type.isInstance(entry.event));
    return this;
  }

  /** Gives the events in a host's order. */
  public void play(EventSink sink) {
    entries.sort(Comparator.comparingLong(Entry::atMs).thenComparing(Entry::source));
    entries.forEach(entry -> sink.accept(entry.atMs, entry.source, entry.event));
  }

  /** What an auditor finds in the whole run. */
  public List<Violation> audit() {
    Auditor auditor = new Auditor();
    play(auditor);
    auditor.finish();
    return auditor.violations();
  }
}
