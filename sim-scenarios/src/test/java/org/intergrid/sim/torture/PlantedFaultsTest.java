package org.intergrid.sim.torture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.google.protobuf.Message;
import java.util.function.UnaryOperator;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.CancelDemand;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.ContractSigned;
import org.intergrid.protocol.wire.Frame;
import org.intergrid.protocol.wire.HoldReleased;
import org.intergrid.protocol.wire.LeaseProlonged;
import org.intergrid.protocol.wire.ManagerSnapshot;
import org.intergrid.protocol.wire.ShrinkLease;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.SlotsReleased;
import org.intergrid.protocol.wire.Steps;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.intergrid.sim.scenario.Federation;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Shows that torture can fail: each fault is put into the real components from outside. */
@Tag("slow")
class PlantedFaultsTest {
  private static final int SEEDS = 300;
  private static final Message IGNORED = Steps.getDefaultInstance();

  private final Torture torture = new Torture(Policies.builtIn());

  private static String finding(Scenario scenario, UnaryOperator<Component> fault) {
    return Trial.run(Planted.in(Federation.simulated(scenario), fault), scenario.faults())
        .finding();
  }

  /** Some seed must fail in this way, again from its saved text, and pass without the fault. */
  private void expectCaught(UnaryOperator<Component> fault, String sign) {
    for (long seed = 1; seed <= SEEDS; seed++) {
      String finding = finding(torture.scenario(seed), fault);
      if (finding != null && finding.contains(sign)) {
        Scenario saved = ScenarioBuilder.fromText(torture.yaml(seed)).build();
        assertThat(finding(saved, fault)).isEqualTo(finding);
        assertThat(Torture.trial(saved).finding()).isNull();
        return;
      }
    }
    fail("no seed showed '" + sign + "'");
  }

  @Test
  void noDuplicateCheck() {
    expectCaught(
        sound ->
            new Planted(sound) {
              private boolean changed;

              @Override
              public void onMessage(Address from, Message message, Context context) {
                changed = false;
                sound.onMessage(from, message, context);
                if (message instanceof Frame repeat && !changed) {
                  sound.onMessage(from, Wire.unpack(repeat.getPayload()), context);
                }
              }

              @Override
              public void apply(Message event, long atMs) {
                changed = true;
                sound.apply(event, atMs);
              }
            },
        "invariant");
  }

  @Test
  void noRollback() {
    expectCaught(
        Planted.hearing(
            message ->
                message instanceof WithdrawPermission
                        || message instanceof CancelDemand
                        || (message instanceof ShrinkLease shrink
                            && shrink.getSlots() == 0
                            && !shrink.getFinished())
                    ? IGNORED
                    : message),
        "no rollback");
  }

  @Test
  void aMoveThatNeverFreesTheOldBooking() {
    expectCaught(sound -> new KeepsOldBookings(sound, false), "long after a move left it");
  }

  @Test
  void aMoveAfterWhichBothBookingsAreRedeemed() {
    expectCaught(sound -> new KeepsOldBookings(sound, true), "invariant 8");
  }

  @Test
  void noLapse() {
    UnaryOperator<Component> unheard =
        Planted.hearing(
            message ->
                message instanceof SlotsReleased released && released.getCause() == Cause.LAPSED
                    ? IGNORED
                    : message);
    expectCaught(sound -> unheard.apply(Planted.recording(sound, this::keptForEver)), "no lapse");
  }

  private Message keptForEver(Message event) {
    return event instanceof HoldReleased released && released.getCause() == Cause.LAPSED
        ? LeaseProlonged.newBuilder().setId(released.getId()).setEndMs(Times.NEVER).build()
        : event;
  }

  @Test
  void noContractLimit() {
    expectCaught(
        Planted.remembering(
            event ->
                event instanceof ContractSigned e
                    ? e.toBuilder().setContract(e.getContract().toBuilder().clearMaxSlots()).build()
                    : event),
        "invariant 3");
  }

  @Test
  void noBoot() {
    expectCaught(
        Planted.remembering(
            event ->
                event instanceof SiteConfigured e
                    ? e.toBuilder().setConfig(e.getConfig().toBuilder().clearBootMs()).build()
                    : event),
        "invariant 5");
  }

  @Test
  void aSnapshotThatLosesRequests() {
    expectCaught(
        sound ->
            new Planted(sound) {
              @Override
              public void restore(Message snapshot) {
                sound.restore(
                    snapshot instanceof ManagerSnapshot manager
                        ? manager.toBuilder().clearDves().build()
                        : snapshot);
              }
            },
        "has another state, in dves");
  }
}
