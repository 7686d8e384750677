package org.intergrid.server.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.intergrid.sim.scenario.keys.PeeringKeys;
import org.intergrid.sim.scenario.keys.RequestKeys;
import org.intergrid.sim.scenario.keys.SiteKeys;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.values.CountKind;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * The API's request bodies agree with the scenario keys that read them. They are not generated,
 * because the API gives some keys a meaning of its own: a DVE's name is only a label, and its times
 * may be dates.
 */
class OpenApiKeysTest {
  private static JsonNode document(String name) {
    return new YAMLMapper().readTree(OpenApiKeysTest.class.getResourceAsStream(name + ".yaml"));
  }

  private static JsonNode bodyOfPut(String name) {
    return document(name).findValue("put").at("/requestBody/content/application~1json/schema");
  }

  private static List<String> inSnakeCase(KeySet keys) {
    return keys.keyNames().stream().map(name -> name.replace('-', '_')).toList();
  }

  private static void assertSameChoicesAndBounds(JsonNode body, KeySet keys) {
    for (Key<?> key : keys.keys()) {
      JsonNode property = body.path("properties").path(key.name().replace('-', '_'));
      if (property.isMissingNode()) {
        continue;
      }
      if (key.kind() instanceof ChoiceKind<?> choice) {
        assertThat(property.path("enum").valueStream().map(JsonNode::asString))
            .as(key.name())
            .containsExactlyElementsOf(choice.words());
      } else if (key.kind() instanceof CountKind count) {
        assertThat(property.path("minimum").asInt(-1)).as(key.name()).isEqualTo(count.least());
      }
    }
  }

  @Test
  void aDveRequestListsEveryKeyOfARequest() {
    JsonNode body = document("dves").at("/components/schemas/DveRequest");

    assertThat(body.path("properties").propertyNames())
        .containsExactlyInAnyOrderElementsOf(inSnakeCase(RequestKeys.REQUEST_KEYS));
    assertSameChoicesAndBounds(body, RequestKeys.REQUEST_KEYS);
  }

  @Test
  void aContractListsEveryTerm() {
    JsonNode body = bodyOfPut("contracts");

    assertThat(body.path("properties").propertyNames())
        .containsExactlyInAnyOrderElementsOf(inSnakeCase(PeeringKeys.CONTRACT_TERM_KEYS));
    assertSameChoicesAndBounds(body, PeeringKeys.CONTRACT_TERM_KEYS);
  }

  @Test
  void aSiteListsOnlyKeysOfASite() {
    JsonNode body = bodyOfPut("sites");

    assertThat(body.path("properties").propertyNames())
        .isNotEmpty()
        .isSubsetOf(inSnakeCase(SiteKeys.SITE_KEYS));
    assertSameChoicesAndBounds(body, SiteKeys.SITE_KEYS);
  }
}
