package org.intergrid.sim.scenario.keys;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.intergrid.sim.scenario.values.BoundedKind;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.values.CountKind;
import org.intergrid.sim.scenario.values.FlagKind;
import org.intergrid.sim.scenario.values.FractionKind;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.LimitKind;
import org.intergrid.sim.scenario.values.ListKind;
import org.intergrid.sim.scenario.values.OpenMappingKind;
import org.intergrid.sim.scenario.values.PolicyKind;
import org.intergrid.sim.scenario.values.PortionKind;
import org.intergrid.sim.scenario.values.QuantityKind;
import org.intergrid.sim.scenario.values.ReferenceKind;
import org.intergrid.sim.scenario.values.ShortFormKind;
import org.intergrid.sim.scenario.values.TextKind;
import org.intergrid.sim.scenario.values.ValueKind;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes the JSON Schema of a scenario from the declarations of its keys. The schema checks each
 * value on its own; rules that span several keys are left to the readers.
 */
final class SchemaGenerator {
  private static final JsonMapper JSON = JsonMapper.shared();
  private static final String NUMBER = "(\\d[\\d_]*\\.?\\d*|\\.\\d+)";
  private static final String DURATION =
      "^("
          + NUMBER
          + "|("
          + NUMBER
          + "\\s?[a-zA-Z]+\\s?)+|(\\d+-)?\\d+:[0-5]\\d:[0-5]\\d(\\.\\d+)?)$";

  private final ObjectNode definitions = object();

  private SchemaGenerator() {}

  /** The text of the schema's file. */
  static String generate(String command) {
    SchemaGenerator generator = new SchemaGenerator();
    generator.defineValues();
    for (KeySet keys : TopLevelKeys.SCENARIO_KEYS.withNestedSets()) {
      if (keys != TopLevelKeys.SCENARIO_KEYS) {
        generator.define(keys.name(), mapping(keys));
      }
    }
    ObjectNode root =
        object()
            .put("$schema", "http://json-schema.org/draft-07/schema#")
            .put("$comment", "Generated from the declarations of the keys by: " + command)
            .put("title", "InterGrid scenario");
    root.setAll(mapping(TopLevelKeys.SCENARIO_KEYS));
    root.set("definitions", generator.definitions);
    return layOut(root, "") + "\n";
  }

  private void defineValues() {
    ObjectNode flag = object();
    flag.putArray("enum").add(true).add(false).add("yes").add("no").add("on").add("off");
    ObjectNode byName = type("object").set("additionalProperties", ref("text"));
    ObjectNode policy = type("string", "object");
    policy.putObject("properties").set(PolicyKeys.POLICY.name(), type("string"));
    policy.set("additionalProperties", anyOf(ref("text"), arrayOf(ref("text")), byName));

    define("text", type("string", "number", "boolean"));
    define("flag", flag);
    define(
        "name",
        type("string", "integer")
            .put("pattern", "^[^" + TextKind.RESERVED + "]+$")
            .put("maxLength", TextKind.LONGEST_NAME));
    define("percentage", type("string").put("pattern", "^" + NUMBER + "\\s?%$"));
    define("count-or-share", anyOf(of(CountKind.COUNT), ref("percentage")));
    define("share", anyOf(type("number").put("minimum", 0).put("maximum", 1), ref("percentage")));
    define("ratio", anyOf(type("number").put("exclusiveMinimum", 0), ref("percentage")));
    define("money", type("number").put("minimum", 0));
    define("duration", type("string", "number").put("minimum", 0).put("pattern", DURATION));
    define(
        "size",
        type("string", "number")
            .put("minimum", 0)
            .put("pattern", "^" + NUMBER + "\\s?([kKmMgGtTpP]i?)?[bB]?$"));
    define("group", anyOf(ref("name"), arrayOf(ref("name"))));
    define("sides", arrayOf(ref("group")).put("minItems", 2).put("maxItems", 2));
    define("policy", policy);
  }

  private void define(String name, ObjectNode schema) {
    if (definitions.replace(name, schema) != null) {
      throw new IllegalStateException("two definitions are named " + name + "; rename the KeySet");
    }
  }

  private static ObjectNode mapping(KeySet keys) {
    ObjectNode schema = type("object").put("additionalProperties", false);
    ObjectNode properties = object();
    for (Key<?> key : keys.keys()) {
      Key<?> standIn = keys.standInFor(key);
      if (standIn != null) {
        ArrayNode either = schema.withArrayProperty("allOf").addObject().putArray("anyOf");
        either.addObject().putArray("required").add(key.name());
        either.addObject().putArray("required").add(standIn.name());
      } else if (key.leftOut() instanceof Key.Required) {
        schema.withArrayProperty("required").add(key.name());
      }
      properties.putObject(key.name()).put("description", description(key)).setAll(valueOf(key));
    }
    addExclusiveGroups(keys, schema);
    return schema.set("properties", properties);
  }

  /** A list that may be left out may also have no value, as when its items are commented out. */
  private static ObjectNode valueOf(Key<?> key) {
    return key.kind() instanceof ListKind<?> list
        ? list(list, !(key.leftOut() instanceof Key.Required))
        : of(key.kind());
  }

  private static void addExclusiveGroups(KeySet keys, ObjectNode schema) {
    for (KeySet group : keys.exclusiveGroups()) {
      ArrayNode choices = schema.withArrayProperty("allOf").addObject().putArray("oneOf");
      group.keyNames().forEach(name -> choices.addObject().putArray("required").add(name));
    }
    keys.included().forEach(other -> addExclusiveGroups(other, schema));
  }

  /** Editors show a description as plain text, so it loses its links and backticks. */
  private static String description(Key<?> key) {
    String fallback = Descriptions.fallback(key);
    String markdown =
        Descriptions.meaning(key) + (fallback.isEmpty() ? "" : " Default: " + fallback + ".");
    return markdown.replaceAll("\\[([^]]+)]\\([^)]+\\)", "$1").replace("`", "");
  }

  private static ObjectNode of(ValueKind<?> kind) {
    if (kind instanceof KeySet keys) {
      return ref(keys.name());
    } else if (kind instanceof ListKind<?> list) {
      return list(list, false);
    } else if (kind instanceof LimitKind<?> limit) {
      return anyOf(of(limit.inner()), object().put("const", LimitKind.UNLIMITED));
    } else if (kind instanceof ShortFormKind<?> forms) {
      return anyOf(of(forms.shortForm()), of(forms.nestedKeys()));
    } else if (kind instanceof BoundedKind<?> bounded) {
      // A schema cannot compare 2h with 1d, so the bounds are only in the description.
      return of(bounded.inner());
    } else if (kind instanceof CountKind count) {
      ObjectNode schema = type("integer").put("minimum", count.least());
      return count.most() == Integer.MAX_VALUE ? schema : schema.put("maximum", count.most());
    } else if (kind instanceof ChoiceKind<?> choice) {
      return object().set("enum", JSON.valueToTree(choice.words()));
    } else if (kind instanceof QuantityKind quantity) {
      return quantity(quantity);
    } else if (kind instanceof ReferenceKind reference) {
      return reference(reference);
    } else if (kind instanceof OpenMappingKind mapping) {
      return openMapping(mapping);
    } else if (kind instanceof TextKind) {
      return ref(kind == TextKind.NAME ? "name" : "text");
    } else if (kind instanceof FractionKind) {
      return ref(kind == FractionKind.SHARE ? "share" : "ratio");
    } else if (kind instanceof FlagKind) {
      return ref("flag");
    } else if (kind instanceof PortionKind) {
      return ref("count-or-share");
    } else if (kind instanceof PolicyKind) {
      return ref("policy");
    }
    throw new IllegalStateException("give " + kind.getClass() + " its JSON Schema here");
  }

  private static ObjectNode list(ListKind<?> list, boolean mayBeNull) {
    ObjectNode array =
        (mayBeNull ? type("array", "null") : type("array")).set("items", of(list.item()));
    if (list.emptyRefusal() != null) {
      array.put("minItems", 1);
    }
    // An item that is itself a list cannot stand alone: it would be taken for the whole list.
    return list.item() == ReferenceKind.TWO_GROUPS ? array : anyOf(array, of(list.item()));
  }

  private static ObjectNode quantity(QuantityKind kind) {
    return switch (kind) {
      case DURATION, POSITIVE_DURATION -> ref("duration");
      case SIZE -> ref("size");
      case RATE -> type("string", "number");
      case MONEY -> ref("money");
      case SLOT_HOURS -> type("number").put("minimum", 0);
      case WHOLE_NUMBER -> type("integer");
    };
  }

  private static ObjectNode reference(ReferenceKind kind) {
    return switch (kind) {
      case GRID_NAME, REQUEST_NAME -> ref("name");
      case SITE_NAME -> type("string");
      case HOST_NAME, FILE_PATH, MESSAGE_PARTY -> ref("text");
      case GRID_GROUP -> ref("group");
      case TWO_GROUPS -> ref("sides");
      case SITES_OR_PATHS ->
          anyOf(type("string"), arrayOf(type("string")), of(OpenMappingKind.MAPPING_OF_TEXTS));
    };
  }

  private static ObjectNode openMapping(OpenMappingKind kind) {
    return switch (kind) {
      case MAPPING_OF_TEXTS -> type("object").set("additionalProperties", ref("text"));
      case MAPPING_OF_MAPPINGS ->
          type("object", "null").set("additionalProperties", type("object", "null"));
      case ANY_MAPPING -> type("object");
    };
  }

  private static ObjectNode object() {
    return JSON.createObjectNode();
  }

  private static ObjectNode type(String... types) {
    return object().set("type", JSON.valueToTree(types.length == 1 ? types[0] : types));
  }

  private static ObjectNode ref(String definition) {
    return object().put("$ref", "#/definitions/" + definition);
  }

  private static ObjectNode arrayOf(ObjectNode item) {
    return type("array").set("items", item);
  }

  private static ObjectNode anyOf(ObjectNode... schemas) {
    return object().set("anyOf", JSON.createArrayNode().addAll(List.of(schemas)));
  }

  /** Gives each key of a scenario one line, so that a new key is a small diff. */
  private static String layOut(JsonNode node, String indent) {
    StringJoiner lines = new StringJoiner(",\n", "{\n", "\n" + indent + "}");
    for (Map.Entry<String, JsonNode> member : node.properties()) {
      JsonNode value = member.getValue();
      boolean holdsKeys =
          Set.of("properties", "definitions").contains(member.getKey()) || value.has("properties");
      String text = holdsKeys ? layOut(value, indent + "  ") : value.toString();
      lines.add(indent + "  \"" + member.getKey() + "\": " + text);
    }
    return lines.toString();
  }
}
