package org.intergrid.sim.audit;

import static org.intergrid.protocol.Address.site;

import org.intergrid.protocol.wire.ConfirmSlots;
import org.intergrid.protocol.wire.PermissionIssued;
import org.intergrid.protocol.wire.SlotsConfirmed;
import org.junit.jupiter.api.Test;

/** Permissions keep to what their sites asserted or confirmed. */
class AssertionRuleTest extends SoundLoan {
  @Test
  void twoPermissionsExceedTheAssertion() {
    run.asserts(0, "b/s", 6, 1000).request("own", "b", "b/s", 3, 150, 250);
    expect(Invariant.ASSERTIONS, "making 7 slots at b/s of 6 asserted");
  }

  @Test
  void aPermissionRunsPastTheAssertion() {
    run.asserts(0, "b/s", 8, 199);
    expect(Invariant.ASSERTIONS, "of 0 asserted");
  }

  @Test
  void windowsThatOnlyTouchShareSlots() {
    run.asserts(0, "b/s", 4, 300).request("own", "b", "b/s", 4, 210, 300);
    expectClean();
  }

  @Test
  void aLaterSmallerAssertionDoesNotUndoAGrant() {
    run.asserts(150, "b/s", 1, 1000);
    expectClean();
  }

  @Test
  void anEstimateMustBeConfirmed() {
    onAnEstimate();
    expect(Invariant.ASSERTIONS, "never confirmed");
  }

  @Test
  void aConfirmationMustCoverThePermission() {
    onAnEstimate();
    confirm(3);
    expect(Invariant.ASSERTIONS, "beyond the slots");
  }

  @Test
  void aConfirmedEstimateIsClean() {
    onAnEstimate();
    confirm(4);
    expectClean();
  }

  @Test
  void aPermissionOnAnEstimateCountsAgainstALaterFirmOne() {
    onAnEstimate();
    confirm(4);
    run.asserts(0, "b/s", 6, 1000).request("own", "b", "b/s", 3, 150, 250);
    expect(Invariant.ASSERTIONS, "making 7 slots at b/s of 6 asserted");
  }

  @Test
  void anExtensionNeedsTheSitesWord() {
    extend("r", 150, 300, true);
    expect(Invariant.ASSERTIONS, "extension");
  }

  @Test
  void aSiteRunsAPermissionThatNobodyIssued() {
    run.drop(PermissionIssued.class);
    expect(Invariant.ASSERTIONS, "not as it was issued");
  }

  private void onAnEstimate() {
    run.change(
        PermissionIssued.class,
        e -> e.toBuilder().setPermission(e.getPermission().toBuilder().setFirm(false)).build());
  }

  private void confirm(int slots) {
    ConfirmSlots.Builder hold =
        ConfirmSlots.newBuilder().setId("r").setSlots(slots).setStartMs(90_000).setEndMs(200_000);
    run.at(89, site("b/s"), SlotsConfirmed.newBuilder().setHold(hold));
  }
}
