package org.intergrid.sim.audit;

import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.Steps;
import org.intergrid.sim.audit.tables.StringTable;
import org.jspecify.annotations.Nullable;

/** Holds the permissions that one gateway issues against what its sites asserted or confirmed. */
final class AssertionAudit {
  private final StringTable<Assertion> latest = new StringTable<>();

  /** Only for the sites that have had a firm permission, since no other check reads it. */
  private final StringTable<Occupancy> issuedBySite = new StringTable<>();

  void registered(Assertion assertion) {
    latest.put(assertion.getSite(), assertion);
  }

  /**
   * Counts a permission that has just been issued, and says how it goes too far, or null if it does
   * not.
   *
   * @param open all of the gateway's grants, with this one
   */
  @Nullable String issued(Grant grant, Permission permission, StringTable<Grant> open, long nowMs) {
    Occupancy issued = issuedBySite.get(permission.getSite());
    if (issued != null) {
      grant.countIn(issued, nowMs);
    }
    if (!permission.getFirm()) {
      return beyondConfirmation(permission, grant.confirmed);
    }
    return beyondAssertion(
        permission, issued != null ? issued : beginToCount(permission.getSite(), open, nowMs));
  }

  private Occupancy beginToCount(String site, StringTable<Grant> open, long nowMs) {
    Occupancy issued = new Occupancy();
    issuedBySite.put(site, issued);
    for (Grant grant : open.values()) {
      if (grant.issued && grant.permission != null && grant.permission.getSite().equals(site)) {
        grant.countIn(issued, nowMs);
      }
    }
    return issued;
  }

  private @Nullable String beyondAssertion(Permission permission, Occupancy issued) {
    Assertion assertion = latest.get(permission.getSite());
    if (assertion == null || !assertion.getFirm()) {
      return "as firm, with no firm assertion from " + permission.getSite();
    }
    Steps steps = assertion.getSlots();
    long fromMs = permission.getStartMs();
    int asserted = 0;
    for (int i = 0; fromMs < permission.getEndMs(); i++) {
      boolean last = i == steps.getAtMsCount();
      long toMs = Math.min(permission.getEndMs(), last ? Long.MAX_VALUE : steps.getAtMs(i));
      long used = issued.firstAbove(asserted, fromMs, toMs);
      if (used > 0) {
        return "making "
            + used
            + " slots at "
            + permission.getSite()
            + " of "
            + asserted
            + " asserted";
      }
      fromMs = Math.max(fromMs, toMs);
      asserted = last ? 0 : steps.getSlots(i);
    }
    return null;
  }

  private static @Nullable String beyondConfirmation(
      Permission permission, @Nullable ConfirmSlots confirmed) {
    if (confirmed == null) {
      return "on an estimate that " + permission.getSite() + " never confirmed";
    }
    boolean covered =
        confirmed.getSlots() >= permission.getSlots()
            && confirmed.getStartMs() <= permission.getStartMs()
            && confirmed.getEndMs() >= permission.getEndMs();
    return covered ? null : "beyond the slots or the window that the site confirmed";
  }
}
