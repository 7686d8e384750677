package org.intergrid.broker.sums;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.intergrid.broker.text.XmlElement;
import org.intergrid.protocol.units.Quantities;

/** Reads an element's attributes, and puts the element's place in front of any refusal. */
record ElementAttributes(XmlElement element) {
  /** Refuses any other attribute or child, since a misspelt one would change the jobs unseen. */
  ElementAttributes only(List<String> attributes, List<String> children) {
    for (String name : element.attributes().keySet()) {
      // An attribute with a prefix, such as xsi:noNamespaceSchemaLocation, is let through.
      if (!name.contains(":") && !attributes.contains(name)) {
        throw element.error(unknown("attribute", name, attributes));
      }
    }
    for (XmlElement child : element.children()) {
      if (!children.contains(child.name())) {
        throw child.error(unknown("element", child.name(), children));
      }
    }
    return this;
  }

  private String unknown(String kind, String name, List<String> known) {
    String advice =
        known.stream()
            .filter(name::equalsIgnoreCase)
            .map(near -> "did you mean " + near + "?")
            .findFirst()
            .orElse("it takes " + (known.isEmpty() ? "none" : String.join(", ", known)));
    return "<%s> has no %s '%s'; %s".formatted(element.name(), kind, name, advice);
  }

  /** The child of this name, of which there may be one at most. */
  Optional<XmlElement> single(String name) {
    List<XmlElement> all = element.children(name);
    if (all.size() > 1) {
      throw all.get(1).error("there is a <" + name + "> already, on line " + all.get(0).line());
    }
    return all.stream().findFirst();
  }

  String text(String attribute) {
    return element.attribute(attribute).orElse("").strip();
  }

  String required(String attribute) {
    if (text(attribute).isEmpty()) {
      throw element.error("<" + element.name() + "> needs the attribute " + attribute);
    }
    return text(attribute);
  }

  boolean flag(String attribute, boolean fallback) {
    return switch (text(attribute).toLowerCase(Locale.ROOT)) {
      case "" -> fallback;
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw element.error(attribute + " must be true or false");
    };
  }

  /** A whole number from 1. */
  int count(String attribute, int fallback) {
    if (text(attribute).isEmpty()) {
      return fallback;
    }
    int count = read(attribute, text(attribute), Quantities::count);
    if (count == 0) {
      throw element.error(attribute + " must be at least 1");
    }
    return count;
  }

  /** A number above zero, or zero if the text is empty. */
  double amount(String label, String text) {
    double amount = text.isEmpty() ? 0 : read(label, text, Quantities::ratio);
    if (!text.isEmpty() && (amount <= 0 || amount > 1e9 || text.contains("%"))) {
      throw element.error(label + " must be a number above 0, up to 1000000000");
    }
    return amount;
  }

  <T> T read(String label, String text, Function<String, T> reader) {
    try {
      return reader.apply(text);
    } catch (IllegalArgumentException e) {
      throw element.error(label + ": " + e.getMessage());
    }
  }
}
