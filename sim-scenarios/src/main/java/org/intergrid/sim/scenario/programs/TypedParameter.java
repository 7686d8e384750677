package org.intergrid.sim.scenario.programs;

import java.util.List;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.sim.results.Figures;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A parameter that a program declares. Its values are checked here, so it gets plain JSON. */
record TypedParameter(Parameter declared, String type, List<String> choices) {
  static final String DURATION = "duration";
  private static final String CHOICE = "choice";
  private static final List<String> TYPES =
      List.of("text", DURATION, "number", "share", "count", CHOICE, "list", "numbers");

  static TypedParameter of(AnswerFields fields) {
    fields.allowing(List.of("name", "type", "choices", "default", "meaning"));
    String name = ProgramDeclaration.name(fields);
    String type = fields.has("type") ? fields.choice("type", TYPES) : "text";
    List<String> choices = fields.texts("choices");
    if (name.equals("policy")) {
      throw new BadAnswer("named a parameter 'policy', which is the key for a policy's own name");
    } else if (choices.isEmpty() == type.equals(CHOICE)) {
      throw new BadAnswer(
          "must give \"choices\" for '" + name + "' if, and only if, its type is choice");
    }
    JsonNode given = fields.object().path("default");
    String fallback = given.isNumber() ? given.toString() : fields.text("default", "");
    String meaning = Figures.printable(fields.text("meaning", ""));
    return new TypedParameter(
        new Parameter(name, Figures.printable(fallback), meaning), type, choices);
  }

  String name() {
    return declared.name();
  }

  /** Null if it has no value. */
  @Nullable Object read(Parameters values) {
    String name = name();
    if (!values.has(name)) {
      return null;
    }
    return switch (type) {
      case DURATION -> values.durationMs(name);
      case "number" -> values.number(name);
      case "share" -> values.share(name);
      case "count" -> values.count(name);
      case CHOICE -> values.choice(name, choices);
      case "list" -> values.list(name);
      case "numbers" -> values.numbers(name);
      default -> values.text(name);
    };
  }
}
