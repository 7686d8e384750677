package org.intergrid.gateway.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.Prospect;
import org.intergrid.protocol.wire.Shortfall;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ShortfallsTest {
  private static Shortfall heard(Prospect prospect, String text) {
    return Shortfall.newBuilder().setProspect(prospect).setReason(text).build();
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OTHER")
  void everyReasonIsKnownAgainAfterCrossingTheWire(ShortfallReason reason) {
    Shortfall received = (Shortfall) Wire.unpack(Wire.pack(reason.shortfall()));
    assertThat(ShortfallReason.of(received)).isEqualTo(reason);
  }

  @Test
  void theReasonsThatPeersActOnKeepTheirReleasedWireForm() {
    assertThat(ShortfallReason.of(heard(Prospect.LATER, "the slots were taken or lost meanwhile")))
        .isEqualTo(ShortfallReason.TAKEN);
    assertThat(
            ShortfallReason.of(
                heard(Prospect.NEVER, "no site within reach has the slot type that it needs")))
        .isEqualTo(ShortfallReason.WRONG_TYPE);
  }

  @Test
  void anAdmissionPolicyCannotPassForALostRaceByItsWording() {
    Shortfall refusal = heard(Prospect.NEVER, ShortfallReason.TAKEN.shortfall().getReason());
    assertThat(ShortfallReason.of(refusal)).isEqualTo(ShortfallReason.OTHER);
  }

  @Test
  void theMoreHopefulOfTwoIsKeptInEitherOrder() {
    List<Shortfall> rising =
        List.of(
            ShortfallReason.TOO_WIDE.shortfall(),
            ShortfallReason.MAX_WAIT.shortfall(),
            ShortfallReason.FULL.shortfall(),
            ShortfallReason.UNANSWERED.shortfall());
    for (int i = 1; i < rising.size(); i++) {
      assertThat(Shortfalls.merge(rising.get(i - 1), rising.get(i))).isEqualTo(rising.get(i));
      assertThat(Shortfalls.merge(rising.get(i), rising.get(i - 1))).isEqualTo(rising.get(i));
    }
    assertThat(rising).map(Shortfalls::isTemporary).containsExactly(false, false, true, true);
  }

  @Test
  void ofTwoEquallyHopefulTheSoonerRetryIsKept() {
    Shortfall sooner = ShortfallReason.FULL.shortfall().toBuilder().setRetryAtMs(5).build();
    Shortfall later = sooner.toBuilder().setRetryAtMs(9).build();
    assertThat(Shortfalls.merge(later, sooner)).isEqualTo(sooner);
    assertThat(Shortfalls.merge(sooner, later)).isEqualTo(sooner);
  }

  @Test
  void aWrongTypeGivesWayToAnyOtherReasonButNotToNone() {
    Shortfall wrongType = ShortfallReason.WRONG_TYPE.shortfall();
    Shortfall other = heard(Prospect.NEVER, "closed for the holidays");
    assertThat(Shortfalls.merge(wrongType, other)).isEqualTo(other);
    assertThat(Shortfalls.merge(other, wrongType)).isEqualTo(other);
    assertThat(Shortfalls.merge(wrongType, Shortfall.getDefaultInstance())).isEqualTo(wrongType);
  }
}
