package org.intergrid.sim.scenario.keys;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.intergrid.broker.wire.BrokerSelection;
import org.intergrid.broker.wire.Dispatch;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.ValueKind;
import org.intergrid.sim.scenario.yaml.YamlText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Mistakes in a declaration that the compiler cannot see. */
class DeclarationsTest {
  static Set<KeySet> keySets() {
    return TopLevelKeys.SCENARIO_KEYS.withNestedSets();
  }

  @ParameterizedTest
  @MethodSource("keySets")
  void everyDefaultIsAValueOfItsKind(KeySet set) {
    for (Key<?> key : set.keys()) {
      assertThat(key.defaultValue() != null)
          .as(key.name())
          .isEqualTo(key.leftOut() instanceof Key.DefaultValue);
    }
  }

  @ParameterizedTest
  @MethodSource("keySets")
  void everyKeyIsInKebabCaseAndExplainedInSentences(KeySet set) {
    for (Key<?> key : set.keys()) {
      assertThat(key.name()).matches("[a-z][a-z0-9]*(-[a-z0-9]+)*");
      assertThat(key.meaning()).as(key.name()).endsWith(".");
    }
  }

  @ParameterizedTest
  @MethodSource("keySets")
  void noKeyHidesAnIncludedKeyOfAnotherKind(KeySet set) {
    Map<String, ValueKind<?>> kinds = new HashMap<>();
    set.keys().forEach(key -> kinds.put(key.name(), key.kind()));

    for (KeySet included : set.included()) {
      assertThat(included.keys())
          .allSatisfy(key -> assertThat(key.kind()).isEqualTo(kinds.get(key.name())));
    }
  }

  @Test
  void numberedChoicesAreInTheOrderOfTheirProtobufEnums() {
    assertThat(numberOf(BrokerKeys.SELECTION, "ranked")).isEqualTo(BrokerSelection.RANKED_VALUE);
    assertThat(numberOf(BrokerKeys.SELECTION, "random")).isEqualTo(BrokerSelection.RANDOM_VALUE);
    assertThat(numberOf(CatalogueKeys.DISPATCH, "any")).isEqualTo(Dispatch.LOCAL_OR_GRID_VALUE);
    assertThat(numberOf(CatalogueKeys.DISPATCH, "local")).isEqualTo(Dispatch.LOCAL_ONLY_VALUE);
    assertThat(numberOf(CatalogueKeys.DISPATCH, "grid")).isEqualTo(Dispatch.GRID_ONLY_VALUE);
  }

  private static int numberOf(Key<Integer> key, String word) {
    return key.kind().read(new Field(key.name(), YamlText.parseInline(word, "test")));
  }
}
