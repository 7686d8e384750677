package org.intergrid.manager;

import java.util.List;
import org.intergrid.protocol.Money;
import org.intergrid.protocol.rules.Billing;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.LeaseReady;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.Machine;
import org.intergrid.protocol.wire.PartState;
import org.intergrid.protocol.wire.Permission;
import org.jspecify.annotations.Nullable;

/**
 * One permission of a DVE, and the lease under it. A DVE has several parts if it spans sites or has
 * grown. Only {@link ManagedDve} changes a part, as it applies events.
 */
final class AttemptPart {
  private final boolean growth;
  private final long termMs;
  private final int firstMachine;
  private Permission permission;
  private int slots;
  private boolean presented;
  private boolean ready;
  private long readyMs;
  private List<Machine> machines = List.of();
  private @Nullable LeaseReport report;
  private boolean lost;
  private long shedMs = Times.NEVER;
  private boolean extending;
  private long askedEndMs;
  private int freedSlots;
  private long freedSlotMs;
  private String extensionRefusal = "";
  private String delay = "";

  /** A part that has just been granted. */
  AttemptPart(Permission permission, boolean growth, int firstMachine) {
    this.firstMachine = firstMachine;
    this.permission = permission;
    this.growth = growth;
    slots = permission.getSlots();
    termMs =
        permission.getOpenEnded()
            ? Math.max(2, permission.getEndMs() - permission.getRunByMs())
            : 0;
  }

  AttemptPart(PartState saved) {
    growth = saved.getGrowth();
    termMs = saved.getTermMs();
    firstMachine = saved.getFirstMachine();
    permission = saved.getPermission();
    slots = saved.getSlots();
    presented = saved.getPresented();
    ready = saved.hasReadyMs();
    readyMs = saved.getReadyMs();
    machines = saved.getMachinesList();
    report = saved.hasReport() ? saved.getReport() : null;
    lost = saved.getLost();
    shedMs = saved.hasShedMs() ? saved.getShedMs() : Times.NEVER;
    extending = saved.getExtending();
    askedEndMs = saved.getAskedEndMs();
    freedSlots = saved.getFreedSlots();
    freedSlotMs = saved.getFreedSlotMs();
    extensionRefusal = saved.getExtensionRefusal();
    delay = saved.getDelay();
  }

  /**
   * A snapshot holds what has happened to the part, and the phase is the latest of those things.
   */
  PartPhase phase() {
    if (slots == 0) {
      return PartPhase.GIVEN_UP;
    } else if (report != null) {
      return PartPhase.REPORTED;
    } else if (ready) {
      return PartPhase.READY;
    }
    return presented ? PartPhase.PRESENTED : PartPhase.GRANTED;
  }

  Permission permission() {
    return permission;
  }

  /** Zero once it is given up. */
  int slots() {
    return slots;
  }

  boolean isGivenUp() {
    return phase() == PartPhase.GIVEN_UP;
  }

  /** Whether its site may yet say that the work has begun. */
  boolean mayBecomeReady() {
    return PartPhase.TRANSITIONS.allows(phase(), PartPhase.READY);
  }

  /** Whether it was added to a running DVE, and is not one that the attempt began with. */
  boolean isGrowth() {
    return growth;
  }

  /** Whether its attempt was lost, so that its slot time counts as wasted. */
  boolean isLost() {
    return lost;
  }

  boolean wasPresented() {
    return presented;
  }

  /** Whether its work has begun, even if that has ended since. */
  boolean hasBeenReady() {
    return ready;
  }

  long readyMs() {
    return readyMs;
  }

  /** A site has at most one machine for each slot, and a shrink takes the last of them. */
  List<Machine> machines() {
    return machines.size() > slots ? machines.subList(0, slots) : machines;
  }

  /** The number that the first of its machines has in the DVE. */
  int firstMachine() {
    return firstMachine;
  }

  boolean hasReport() {
    return report != null;
  }

  /** The site's last report, or a blank one if it has not come. */
  LeaseReport report() {
    return report != null ? report : LeaseReport.getDefaultInstance();
  }

  /** For an open-ended part, the length of each renewal. Zero for any other. */
  long termMs() {
    return termMs;
  }

  /** Whether a later end has been asked for, and not yet answered. */
  boolean isExtending() {
    return extending;
  }

  /** Why its last extension was refused, or empty if it was not. */
  String extensionRefusal() {
    return extensionRefusal;
  }

  /** Whether a later end may be asked for now. After a refusal it is not asked for again. */
  boolean mayAskExtension() {
    return !isExtending() && !hasReport() && extensionRefusal().isEmpty();
  }

  /** The event covers every part of a DVE, so a part that is further on keeps its phase. */
  void markPresented() {
    if (phase() == PartPhase.GRANTED) {
      check(PartPhase.PRESENTED);
    }
    presented = true;
  }

  /** Why its machines are not up yet, or empty. */
  String delay() {
    return mayBecomeReady() ? delay : "";
  }

  void markDelayed(String reason) {
    delay = reason;
  }

  void markReady(LeaseReady notice) {
    check(PartPhase.READY);
    ready = true;
    readyMs = notice.getAtMs();
    machines = notice.getMachinesList();
  }

  void markReported(LeaseReport report) {
    check(PartPhase.REPORTED);
    this.report = report;
  }

  /** Zero slots give the part up. */
  void shrinkTo(int slots) {
    if (slots == 0) {
      check(PartPhase.GIVEN_UP);
    }
    this.slots = slots;
  }

  void markShed(long atMs) {
    shedMs = atMs;
  }

  /** Whether a report shows that its work had been cut short before a resize gave it up. */
  boolean failedBeforeItWasShed(LeaseReport last) {
    return shedMs != Times.NEVER
        && !lost
        && ready
        && last.getAtMs() < shedMs
        && (last.getCause() == Cause.SITE_FAILED || last.getCause() == Cause.PREEMPTED);
  }

  void markLost() {
    shrinkTo(0);
    lost = true;
  }

  void markExtending(long endMs) {
    extending = true;
    askedEndMs = endMs;
  }

  void confirmCut(int slotsLeft, long atMs) {
    int freed = Math.max(0, permission.getSlots() - freedSlots - slotsLeft);
    freedSlots += freed;
    freedSlotMs += freed * billedMs(atMs);
  }

  /** Whether it has given up slots that its site is not yet known to have freed. */
  boolean hasUnconfirmedCut() {
    return !hasReport() && slots < permission.getSlots() - freedSlots;
  }

  /** The most that it can cost in all, with any extension that has been asked for. */
  long highestCost() {
    return costUntil(Math.max(permission.getEndMs(), askedEndMs));
  }

  /** Slots that are given up count until their site confirms it, since the word may be held up. */
  long costUntil(long endMs) {
    double slotMs = (double) (permission.getSlots() - freedSlots) * billedMs(endMs) + freedSlotMs;
    return permission.getPricesCount() == 0 ? 0 : Money.cost(permission.getPrices(0), slotMs);
  }

  private long billedMs(long endMs) {
    return Billing.billedMs(
        Math.max(0, endMs - permission.getStartMs()), permission.getBillingMs());
  }

  void settleExtension(ExtensionAnswer answer) {
    extending = false;
    askedEndMs = 0;
    extensionRefusal = answer.getRefusal();
    if (answer.getRefusal().isEmpty()) {
      permission = permission.toBuilder().setEndMs(answer.getEndMs()).build();
    }
  }

  void forgetExtensionRefusal() {
    extensionRefusal = "";
  }

  private void check(PartPhase next) {
    PartPhase.TRANSITIONS.move(permission().getId(), phase(), next);
  }

  PartState snapshot() {
    PartState.Builder saved =
        PartState.newBuilder()
            .setPermission(permission)
            .setSlots(slots)
            .setPresented(presented)
            .setGrowth(growth)
            .setExtending(extending)
            .setAskedEndMs(askedEndMs)
            .setFreedSlots(freedSlots)
            .setFreedSlotMs(freedSlotMs)
            .setExtensionRefusal(extensionRefusal)
            .setTermMs(termMs)
            .setDelay(delay)
            .setFirstMachine(firstMachine)
            .addAllMachines(machines)
            .setLost(lost);
    if (ready) {
      saved.setReadyMs(readyMs);
    }
    if (report != null) {
      saved.setReport(report);
    }
    if (shedMs != Times.NEVER) {
      saved.setShedMs(shedMs);
    }
    return saved.build();
  }
}
