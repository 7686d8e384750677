package org.intergrid.manager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.Claim;
import org.intergrid.protocol.wire.ClaimChanged;
import org.intergrid.protocol.wire.DveEnding;
import org.intergrid.protocol.wire.DveState;
import org.intergrid.protocol.wire.LeaseReady;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.PartEnded;
import org.intergrid.protocol.wire.PartReady;
import org.intergrid.protocol.wire.PartShrunk;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionsPresented;
import org.intergrid.protocol.wire.PermissionsReceived;
import org.junit.jupiter.api.Test;

/** A DVE and its parts refuse events that no decision could record. */
class ManagedDveTest {
  private static final Permission PERMISSION =
      Permission.newBuilder().setId("p").setSlots(4).setSpeed(1).build();
  private static final PermissionsReceived.Builder RECEIVED =
      PermissionsReceived.newBuilder().addPermissions(PERMISSION);
  private static final PartReady.Builder READY =
      PartReady.newBuilder().setReport(LeaseReady.newBuilder().setId("p"));
  private static final PartEnded.Builder ENDED =
      PartEnded.newBuilder().setReport(LeaseReport.newBuilder().setId("p"));

  private final ManagedDve dve = new ManagedDve(DveState.newBuilder());

  @Test
  void aPartIsGrantedPresentedReadyAndReportedAndSnapshotsKeepEachPhase() {
    List<PartPhase> phases = new ArrayList<>();
    for (Message.Builder event :
        List.<Message.Builder>of(RECEIVED, PermissionsPresented.newBuilder(), READY, ENDED)) {
      apply(event);
      phases.add(new ManagedDve(dve.snapshot().toBuilder()).parts.get(0).phase());
    }
    assertThat(phases)
        .containsExactly(
            PartPhase.GRANTED, PartPhase.PRESENTED, PartPhase.READY, PartPhase.REPORTED);
  }

  @Test
  void aPartThatHasReportedNeitherBecomesReadyNorReportsAgain() {
    apply(RECEIVED);
    apply(ENDED);
    expectRefused(READY, "REPORTED to READY");
    expectRefused(ENDED, "REPORTED to REPORTED");
  }

  @Test
  void aPartThatIsGivenUpIsKeptOnlyUntilItsSiteReports() {
    apply(RECEIVED);
    apply(PermissionsPresented.newBuilder());
    apply(PartShrunk.newBuilder().setPermissionId("p"));
    apply(AttemptLost.newBuilder());
    expectRefused(READY, "GIVEN_UP to READY");
    apply(ENDED);
    assertThat(dve.parts).isEmpty();
  }

  @Test
  void anEndingDveNeverSeeksSlotsAgain() {
    apply(DveEnding.newBuilder());
    expectRefused(AttemptLost.newBuilder(), "ENDING to ACQUIRING");
    expectRefused(RECEIVED, "ENDING to STARTING");
  }

  @Test
  void aJobIsHeldOnlyAfterItWasClaimed() {
    expectRefused(ClaimChanged.newBuilder().setClaim(Claim.HELD), "UNCLAIMED to HELD");
  }

  private void apply(Message.Builder event) {
    dve.apply(event.build(), 0);
  }

  private void expectRefused(Message.Builder event, String transition) {
    assertThatIllegalStateException()
        .isThrownBy(() -> apply(event))
        .withMessageEndingWith(transition);
  }
}
