package org.intergrid.gateway.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.Prospect;
import org.intergrid.protocol.wire.Shortfall;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ShortfallsTest {
  private static Shortfall heard(Prospect prospect, String text) {
    return Shortfall.newBuilder().setProspect(prospect).setReason(text).build();
  }

  @ParameterizedTest
  @EnumSource
  void everyReasonIsKnownAgainAfterCrossingTheWire(ShortfallReason reason) {
    Shortfall received = (Shortfall) Wire.unpack(Wire.pack(reason.shortfall()));
    assertThat(ShortfallReason.of(received)).isEqualTo(reason);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
  void aReasonIsTheSameInOtherWords(ShortfallReason reason) {
    Shortfall reworded = reason.shortfall().toBuilder().setReason("in other words").build();
    assertThat(ShortfallReason.of(reworded)).isEqualTo(reason);
  }

  @ParameterizedTest
  @CsvSource({
    "TAKEN, LATER, the slots were taken or lost meanwhile",
    "WRONG_TYPE, NEVER, no site within reach has the slot type that it needs",
    "TOO_WIDE_IN_ALL, NEVER, needs more slots than its placement can gather",
    "OUT_OF_STEP, NEVER, the horizons of the sites that it needs never overlap for long enough",
    "OVER_BUDGET, NEVER, costs more than its max-price or the budget allows",
    "OTHER, NEVER, closed for the holidays"
  })
  void aReasonWithoutACodeIsKnownByTheFirstReleasesWords(
      ShortfallReason reason, Prospect prospect, String words) {
    assertThat(ShortfallReason.of(heard(prospect, words))).isEqualTo(reason);
  }

  @Test
  void aCodeFromALaterVersionIsSomeOtherReason() {
    Shortfall later = ShortfallReason.TAKEN.shortfall().toBuilder().setCodeValue(999).build();
    assertThat(ShortfallReason.of(later)).isEqualTo(ShortfallReason.OTHER);
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"NONE", "OTHER"})
  void anAdmissionPolicyCannotPassForAnotherReasonByItsWording(ShortfallReason reason) {
    Shortfall refusal = ShortfallReason.refusal(reason.shortfall().getReason());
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
