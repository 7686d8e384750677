package org.intergrid.protocol.ids;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class IdsTest {
  @Provide
  Arbitrary<String> grids() {
    return Arbitraries.strings().withChars("ab1").ofMinLength(1).ofMaxLength(3);
  }

  @Provide
  Arbitrary<String> anyText() {
    return Arbitraries.strings().withChars("ab1|>/").ofMaxLength(8);
  }

  @Example
  void theTextIsWhatJournalsAndPeersKnow() {
    DemandId demand = DemandId.of("a", "web", 2);
    assertThat(demand).hasToString("a|web|2");
    assertThat(PermissionId.of(demand, 7)).hasToString("a|web|2|7");
    assertThat(ExchangeId.of(demand, 0).passedOnBy("b").passedOnBy("c"))
        .hasToString("a|web|2|0>b>c");
    assertThat(RegistrationId.of("a/x", 3)).hasToString("a/x|3");
  }

  @Property(tries = 500, seed = "1")
  void aPermissionLeadsBackToItsDveWhateverThatIsCalled(
      @ForAll("grids") String holder,
      @ForAll("anyText") String dveId,
      @ForAll @IntRange(max = 999) int number,
      @ForAll @IntRange(max = 999) int serial) {
    DemandId demand = DemandId.of(holder, dveId, number);
    PermissionId received = new PermissionId(PermissionId.of(demand, serial).text());
    assertThat(received.demand()).isEqualTo(demand);
    assertThat(received.belongsTo(demand)).isTrue();
    assertThat(received.demand().dveId()).isEqualTo(dveId);
  }

  @Property(tries = 500, seed = "2")
  void anIdBelongsToNoOtherHolder(
      @ForAll("grids") String holder,
      @ForAll("grids") String other,
      @ForAll("anyText") String dveId) {
    DemandId demand = DemandId.of(holder, dveId, 0);
    assertThat(demand.belongsTo(other)).isEqualTo(other.equals(holder));
    assertThat(PermissionId.of(demand, 0).belongsTo(DemandId.of(other, dveId, 0)))
        .isEqualTo(other.equals(holder));
  }

  @Property(tries = 500, seed = "3")
  void aMalformedIdNamesNothingAndNeverThrows(@ForAll("anyText") String text) {
    long bars = text.chars().filter(character -> character == '|').count();
    String dveId = new DemandId(text).dveId();
    String demand = new PermissionId(text).demand().text();
    assertThat(dveId).isEqualTo(bars < 2 ? "" : text.replaceAll("^[^|]*\\||\\|[^|]*$", ""));
    assertThat(demand).isEqualTo(bars < 1 ? "" : text.replaceAll("\\|[^|]*$", ""));
  }
}
