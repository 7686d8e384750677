package org.intergrid.broker.language;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.intergrid.broker.text.XmlElement;

/**
 * JSDL's parameter sweep extension. The assignments of one sweep advance together, a nested sweep
 * runs once for each step of its parent, and sibling sweeps follow one another.
 */
final class JsdlSweep {
  private static final int MAX_TARGETS = 100;
  private static final int MAX_VALUES = 1_000_000;
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d{1,20}(\\.\\d{0,20})?|\\.\\d{1,20})([eE][+-]?\\d{1,2})?");

  private record Assignment(List<XmlPath> targets, List<String> values) {}

  private record ParameterSweep(
      List<Assignment> assignments, int steps, List<ParameterSweep> nested, long jobs) {}

  private record Change(XmlPath target, String value) {}

  private final XmlElement definition;
  private final XmlElement description;
  private int targetCount;
  private int valueCount;

  JsdlSweep(XmlElement definition, XmlElement description) {
    this.definition = definition;
    this.description = description;
  }

  /** Gives the job description once for each point of the sweeps, or once if there are none. */
  void forEach(Consumer<XmlElement> consumer) {
    List<ParameterSweep> sweeps = sweeps(definition, List.of());
    if (sweeps.isEmpty() && description.child("Sweep").isPresent()) {
      sweeps = sweeps(description, List.of());
    }
    expand(sweeps, List.of(), consumer);
  }

  private List<ParameterSweep> sweeps(XmlElement parent, List<XmlPath> outer) {
    return parent.children("Sweep").stream().map(sweep -> sweep(sweep, outer)).toList();
  }

  private ParameterSweep sweep(XmlElement sweep, List<XmlPath> outer) {
    List<XmlPath> taken = new ArrayList<>(outer);
    List<Assignment> assignments = new ArrayList<>();
    for (XmlElement element : sweep.children("Assignment")) {
      Assignment assignment = new Assignment(targets(element, taken), values(element));
      int steps = assignments.isEmpty() ? 0 : assignments.get(0).values.size();
      if (steps > 0 && steps != assignment.values.size()) {
        throw element.error(
            "this has %d values and the sweep's first assignment has %d; they must be equal"
                .formatted(assignment.values.size(), steps));
      }
      assignments.add(assignment);
    }
    if (assignments.isEmpty()) {
      throw sweep.error("<Sweep> needs an <Assignment>");
    }
    List<ParameterSweep> nested = sweeps(sweep, taken);
    int steps = assignments.get(0).values.size();
    long jobs = steps * Math.max(1, nested.stream().mapToLong(ParameterSweep::jobs).sum());
    if (jobs > JobList.MAX_JOBS) {
      throw sweep.error(JobList.TOO_MANY);
    }
    return new ParameterSweep(assignments, steps, nested, jobs);
  }

  private List<XmlPath> targets(XmlElement assignment, List<XmlPath> taken) {
    for (XmlElement files : assignment.children("FileSweep")) {
      throw files.error("<FileSweep> is not supported; pass the value as an argument");
    }
    List<XmlPath> targets = new ArrayList<>();
    for (XmlElement node : assignment.children("DocumentNode")) {
      Map<String, String> namespaces = new HashMap<>();
      for (XmlElement binding : node.children("NamespaceBinding")) {
        namespaces.put(binding.attribute("prefix").orElse(""), binding.attribute("ns").orElse(""));
      }
      XmlElement match =
          node.child("Match").orElseThrow(() -> node.error("<DocumentNode> needs a <Match>"));
      if (++targetCount > MAX_TARGETS) {
        throw node.error("a job's sweeps may change at most " + MAX_TARGETS + " places");
      }
      XmlPath target = XmlPath.resolve(match, definition, namespaces);
      if (taken.stream().anyMatch(target::overlaps)) {
        throw match.error("this selects text that the sweep already changes");
      }
      taken.add(target);
      targets.add(target);
    }
    if (targets.isEmpty()) {
      throw assignment.error("<Assignment> needs a <DocumentNode>");
    }
    return targets;
  }

  private List<String> values(XmlElement assignment) {
    List<String> values = new ArrayList<>();
    for (XmlElement function : assignment.children()) {
      if (function.name().equals("Values")) {
        function.children("Value").forEach(value -> values.add(value.rawText()));
      } else if (Set.of("LoopInteger", "LoopDouble", "Loop").contains(function.name())) {
        loop(function, values);
      }
    }
    if (values.isEmpty()) {
      throw assignment.error("this gives no value; use <Values>, <LoopInteger> or <LoopDouble>");
    }
    return values;
  }

  private void loop(XmlElement loop, List<String> values) {
    BigDecimal start = decimal(loop, loop.attribute("start").orElse(""));
    BigDecimal end = decimal(loop, loop.attribute("end").orElse(""));
    BigDecimal step = decimal(loop, loop.attribute("step").orElse("1"));
    if (step.signum() == 0) {
      throw loop.error("the step must not be 0");
    }
    Set<BigDecimal> exceptions = new TreeSet<>();
    loop.children("Exception").forEach(left -> exceptions.add(decimal(left, left.text())));
    start = start.setScale(Math.max(start.scale(), step.scale()));
    for (BigDecimal at = start; at.compareTo(end) * step.signum() <= 0; at = at.add(step)) {
      if (values.size() > JobList.MAX_JOBS || ++valueCount > MAX_VALUES) {
        throw loop.error(JobList.TOO_MANY);
      }
      if (!exceptions.contains(at)) {
        values.add(at.toPlainString());
      }
    }
  }

  static BigDecimal decimal(XmlElement at, String text) {
    if (!DECIMAL.matcher(text.strip()).matches()) {
      throw at.error("<%s> needs a number such as 4 or 4.0, not '%s'".formatted(at.name(), text));
    }
    return new BigDecimal(text.strip());
  }

  private void expand(
      List<ParameterSweep> sweeps, List<Change> outer, Consumer<XmlElement> consumer) {
    if (sweeps.isEmpty()) {
      Map<XmlElement, List<Change>> changes = new IdentityHashMap<>();
      // Replacements go from right to left, so that one does not move the next.
      outer.stream()
          .sorted(Comparator.comparingInt(change -> -change.target.from()))
          .forEach(c -> changes.computeIfAbsent(c.target.element(), e -> new ArrayList<>()).add(c));
      consumer.accept(outer.isEmpty() ? description : changed(description, changes));
    }
    for (ParameterSweep sweep : sweeps) {
      for (int step = 0; step < sweep.steps; step++) {
        List<Change> changes = new ArrayList<>(outer);
        for (Assignment assignment : sweep.assignments) {
          String value = assignment.values.get(step);
          assignment.targets.forEach(target -> changes.add(new Change(target, value)));
        }
        expand(sweep.nested, changes, consumer);
      }
    }
  }

  private static XmlElement changed(XmlElement old, Map<XmlElement, List<Change>> changes) {
    if (old.children().isEmpty() && !changes.containsKey(old)) {
      return old;
    }
    Map<String, String> texts = new LinkedHashMap<>(old.attributes());
    texts.put("", old.rawText());
    for (Change change : changes.getOrDefault(old, List.of())) {
      XmlPath at = change.target;
      String text = texts.getOrDefault(at.attribute(), "");
      if (text.length() + change.value.length() > 1 << 20) {
        throw old.error("the sweep makes this text longer than 1 MiB");
      }
      texts.put(
          at.attribute(), text.substring(0, at.from()) + change.value + text.substring(at.to()));
    }
    String text = texts.getOrDefault("", "");
    texts.remove("");
    List<XmlElement> children = old.children().stream().map(c -> changed(c, changes)).toList();
    return new XmlElement(
        old.file(), old.line(), old.namespace(), old.name(), texts, text, children);
  }
}
