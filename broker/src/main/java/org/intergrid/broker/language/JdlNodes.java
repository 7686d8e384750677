package org.intergrid.broker.language;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.intergrid.broker.classad.Expr;
import org.intergrid.broker.classad.Expr.Attribute;
import org.intergrid.broker.classad.Expr.Attributes;
import org.intergrid.broker.classad.Parser;
import org.intergrid.broker.classad.Value;
import org.intergrid.broker.text.SourceText;
import org.intergrid.broker.wire.JobDescription;
import org.intergrid.broker.wire.StagedFile;
import org.intergrid.protocol.BadInput;

/** The nodes of a collection or a DAG, and the order among them. */
final class JdlNodes {
  private static final int MAX_EDGES = 1_000_000;
  private static final String DEPENDENCIES = "Dependencies";

  /** What a node takes from the whole unless it has its own. */
  private static final List<String> INHERITED =
      List.of(
          "Requirements",
          "Rank",
          "InputSandbox",
          "InputSandboxBaseURI",
          "OutputSandboxBaseDestURI",
          "VirtualOrganisation",
          "RetryCount",
          "ShallowRetryCount",
          "BrokerProperties",
          "WallTime");

  private static final class DagNode {
    final String name;
    final Attributes description;
    final Set<DagNode> parents = new LinkedHashSet<>();
    final List<DagNode> children = new ArrayList<>();
    JobDescription job = JobDescription.getDefaultInstance();
    int waitingFor;

    DagNode(String name, Attributes description) {
      this.name = name;
      this.description = description;
    }
  }

  private final JdlAd root;
  private final JobFiles.Includes includes;
  private final Map<String, DagNode> nodes = new LinkedHashMap<>();
  private final Map<String, Attributes> files = new HashMap<>();
  private long includedCharacters;
  private int edges;

  JdlNodes(JdlAd root, JobFiles.Includes includes) {
    this.root = root;
    this.includes = includes;
  }

  void addTo(JobList jobs) {
    Attribute dependencies = root.attribute(DEPENDENCIES);
    Expr written = root.written("Nodes");
    if (written instanceof Expr.Listed list) {
      list.items().forEach(item -> add("Node_" + nodes.size(), item));
    } else if (written instanceof Attributes named) {
      for (Attribute node : named.all()) {
        if (node.name().equalsIgnoreCase(DEPENDENCIES)) {
          dependencies = node;
        } else {
          add(node.name(), node.value());
        }
      }
    }
    if (nodes.isEmpty()) {
      throw root.error("Nodes", "must hold at least one job, as in { [Executable = \"a\"] }");
    }
    if (dependencies != null) {
      link(dependencies);
    }
    Value.Ad whole = withFilesRead();
    JobList unordered = new JobList();
    nodes.values().forEach(node -> describe(node, whole, unordered));
    inOrder(dependencies == null ? root.ad().attributes().line() : dependencies.line())
        .forEach(node -> jobs.add(node.job, 0, root::error));
  }

  private void add(String defaultName, Expr written) {
    if (!(written instanceof Attributes record)) {
      throw root.error("Nodes", "must hold records in brackets, and " + defaultName + " is none");
    }
    JdlAd node = new JdlAd(new Value.Ad(record, root.ad()));
    String name = node.has("NodeName") ? node.text("NodeName") : defaultName;
    Attributes description = record;
    if (node.has("File")) {
      description = file(node);
    } else if (node.written("Description") instanceof Attributes inner) {
      description = inner;
    }
    if (nodes.put(name.toLowerCase(Locale.ROOT), new DagNode(name, description)) != null) {
      throw node.error("two nodes are named '" + name + "'; rename one");
    }
  }

  private Attributes file(JdlAd node) {
    String path = node.text("File");
    Attributes known = files.get(path);
    if (known != null) {
      return known;
    }
    try {
      SourceText source = includes.read(path);
      includedCharacters += source.text().length();
      if (includedCharacters > SourceText.MAX_BYTES) {
        throw new IOException("the nodes' files have more than 8 MiB in all");
      }
      Attributes description = Parser.record(source);
      files.put(path, description);
      return description;
    } catch (IOException e) {
      throw node.error("File", "'" + path + "' cannot be read: " + e.getMessage());
    }
  }

  /** The root as references see it, in which root.nodes.NAME.description always exists. */
  private Value.Ad withFilesRead() {
    if (!(root.written("Nodes") instanceof Attributes)) {
      return root.ad();
    }
    List<Attribute> named = new ArrayList<>();
    for (DagNode node : nodes.values()) {
      List<Attribute> description = List.of(new Attribute("Description", node.description));
      named.add(new Attribute(node.name, Attributes.of(description)));
    }
    return new Value.Ad(
        root.ad().attributes().with(List.of(new Attribute("Nodes", Attributes.of(named)))));
  }

  private void describe(DagNode node, Value.Ad whole, JobList bounds) {
    List<Attribute> inherited = new ArrayList<>();
    for (String name : INHERITED) {
      Attribute own = root.attribute("DefaultNode" + name);
      own = own != null ? own : root.attribute(name);
      if (own != null && node.description.get(name) == null) {
        // The node gets a reference, not a copy, so names in the value still mean the root's.
        Expr reference = new Expr.Select(new Expr.Name("root"), own.name());
        inherited.add(new Attribute(name, reference, own.file(), own.line()));
      }
    }
    JdlAd ad = new JdlAd(new Value.Ad(node.description.with(inherited), whole));
    if (ad.has("Nodes") || JdlReader.isParametric(ad)) {
      throw ad.error("a node must be a single job; submit this one by itself");
    }
    JobDescription.Builder job = JdlJob.describe(ad).setName(node.name);
    for (StagedFile.Builder input : job.getInputsBuilderList()) {
      if (!input.getProducer().isEmpty()) {
        DagNode producer = named(input.getProducer(), ad.ad().attributes().line());
        input.setProducer(producer.name);
        link(producer, node);
      }
    }
    node.parents.forEach(parent -> job.addAfter(parent.name));
    node.job = job.build();
    bounds.add(node.job, ad.evaluator().spent() + node.description.all().size(), ad::error);
  }

  private void link(Attribute dependencies) {
    if (!(dependencies.value() instanceof Expr.Listed pairs)) {
      throw error(dependencies.line(), "Dependencies must be a list such as { {a, b}, {b, c} }");
    }
    boolean lonePair = pairs.items().stream().anyMatch(item -> !(item instanceof Expr.Listed));
    for (Expr item : lonePair ? List.of(pairs) : pairs.items()) {
      List<Expr> pair = ((Expr.Listed) item).items();
      if (pair.size() != 2) {
        throw error(dependencies.line(), "each dependency must be a pair: {first, then}");
      }
      List<DagNode> children = side(pair.get(1), dependencies.line());
      for (DagNode parent : side(pair.get(0), dependencies.line())) {
        children.forEach(child -> link(parent, child));
      }
    }
  }

  private List<DagNode> side(Expr written, int line) {
    if (written instanceof Expr.Listed several) {
      return several.items().stream().flatMap(item -> side(item, line).stream()).toList();
    } else if (written instanceof Expr.Name word) {
      return List.of(named(word.name(), line));
    } else if (written instanceof Expr.Literal given && given.value() instanceof Value.Text text) {
      return List.of(named(text.value(), line));
    }
    throw error(line, "a dependency must name nodes, as in {nodeA, nodeB}");
  }

  private DagNode named(String name, int line) {
    DagNode node = nodes.get(name.toLowerCase(Locale.ROOT));
    if (node == null) {
      throw error(line, "there is no node named '" + name + "'");
    }
    return node;
  }

  private void link(DagNode parent, DagNode child) {
    if (++edges > MAX_EDGES) {
      throw root.error("Nodes", "have more than a million dependencies");
    }
    if (child.parents.add(parent)) {
      parent.children.add(child);
      child.waitingFor++;
    }
  }

  private List<DagNode> inOrder(int line) {
    List<DagNode> ordered = new ArrayList<>();
    Deque<DagNode> ready = new ArrayDeque<>();
    nodes.values().stream().filter(node -> node.waitingFor == 0).forEach(ready::add);
    while (!ready.isEmpty()) {
      DagNode next = ready.removeFirst();
      ordered.add(next);
      for (DagNode child : next.children) {
        if (--child.waitingFor == 0) {
          ready.add(child);
        }
      }
    }
    for (DagNode node : nodes.values()) {
      if (node.waitingFor > 0) {
        throw error(line, "the dependencies form a cycle, so '" + node.name + "' could never run");
      }
    }
    return ordered;
  }

  private BadInput error(int line, String problem) {
    return new BadInput(root.ad().attributes().file(), line, problem);
  }
}
