package org.intergrid.cli.slurm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.intergrid.protocol.nodes.Hostlists;

/** The nodes of a slurm.conf, and which of them each partition has. */
final class ConfiguredNodes {
  private static final String HARMLESS =
      "nodehostname|nodeaddr|bcastaddr|port|reason|cpubind|tmpdisk|comment|extra";
  private static final String[] OUT_OF_SERVICE = {"DOWN", "DRAIN", "FAIL", "FAILING", "FUTURE"};

  private final Omissions omissions;

  /** With FastSchedule=0, versions before 20.02 went by what each node reported. */
  private final boolean sizesDetected;

  private final Map<String, SlurmRecord> byName = new LinkedHashMap<>();
  private final Map<String, Set<String>> sets = new HashMap<>();
  private final Set<String> down = new HashSet<>();
  private final Set<String> inPartitions = new HashSet<>();
  private final Set<String> gpuTypes = new HashSet<>();

  ConfiguredNodes(SlurmConf conf, Omissions omissions) {
    this.omissions = omissions;
    sizesDetected = conf.general.peek("FastSchedule").filter(how -> how.is("0")).isPresent();
    conf.nodes.forEach(this::define);
    for (SlurmRecord line : conf.downNodes) {
      if (!line.text("State").equalsIgnoreCase("UNKNOWN")) {
        down.addAll(named(line.head()));
      }
    }
    for (SlurmRecord set : conf.nodeSets) {
      Set<String> members = new LinkedHashSet<>();
      set.take("Nodes").ifPresent(nodes -> members.addAll(named(nodes)));
      String feature = set.text("Features");
      byName.forEach(
          (name, node) -> {
            if (features(node).contains(feature)) {
              members.add(name);
            }
          });
      sets.put(set.head().value(), members);
    }
  }

  private void define(SlurmRecord line) {
    boolean out = line.take("State").filter(state -> state.is(OUT_OF_SERVICE)).isPresent();
    line.peek("State").filter(state -> state.is("CLOUD")).ifPresent(omissions::add);
    for (String name : line.head().hosts()) {
      SlurmRecord earlier = byName.put(name, line);
      if (earlier != null) {
        throw line.head().bad("the node " + name + " is also on line " + earlier.head().line());
      } else if (byName.size() > Hostlists.MOST_NAMES) {
        throw line.head().bad("a cluster may have " + Hostlists.MOST_NAMES + " nodes");
      } else if (out) {
        down.add(name);
      }
    }
  }

  private Set<String> named(SlurmSetting list) {
    Set<String> names = new LinkedHashSet<>();
    for (String name : list.hosts()) {
      if (byName.containsKey(name)) {
        names.add(name);
      } else if (name.equalsIgnoreCase("ALL")) {
        names.addAll(byName.keySet());
      } else if (sets.containsKey(name)) {
        names.addAll(sets.get(name));
      } else {
        throw list.bad("no NodeName or NodeSet line defines " + list.part(name, "").shown());
      }
    }
    return names;
  }

  /** A partition's nodes that are in service. Only nodes that some partition has are written. */
  Set<String> claim(SlurmRecord partition) {
    Set<String> names = new LinkedHashSet<>();
    partition
        .take("Nodes")
        .filter(list -> !list.value().isBlank())
        .ifPresent(list -> names.addAll(named(list)));
    names.removeAll(down);
    inPartitions.addAll(names);
    return names;
  }

  int claimed() {
    return inPartitions.size();
  }

  /** An entry for each kind of node. Lines that describe the same kind are joined. */
  List<YamlMapping> kinds(boolean countMemory) {
    Map<SlurmRecord, NodeShape> shapes = new HashMap<>();
    Map<NodeShape, List<String>> kinds = new LinkedHashMap<>();
    List<String> unused = new ArrayList<>();
    byName.forEach(
        (name, line) -> {
          NodeShape shape = shapes.computeIfAbsent(line, first -> shape(first, countMemory));
          if (inPartitions.contains(name)) {
            kinds.computeIfAbsent(shape, first -> new ArrayList<>()).add(name);
          } else if (!down.contains(name)) {
            unused.add(name);
          }
        });
    if (!down.isEmpty()) {
      omissions.note("Nodes that are out of service are left out: " + NodeNames.compress(down));
    }
    if (!unused.isEmpty()) {
      omissions.note(
          "Nodes in no partition that is UP are left out: " + NodeNames.compress(unused));
    }
    List<String> unsized =
        byName.keySet().stream()
            .filter(
                name ->
                    inPartitions.contains(name)
                        && Objects.requireNonNull(byName.get(name)).peek("RealMemory").isEmpty())
            .toList();
    if (countMemory && !unsized.isEmpty()) {
      omissions.note(
          (sizesDetected
                  ? "Memory is not counted on nodes without RealMemory, so give them theirs: "
                  : "Slurm counts memory here, and gives nodes without RealMemory 1 MiB; if they have more, say so: ")
              + NodeNames.compress(unsized));
    }
    if (gpuTypes.size() > 1) {
      omissions.note("GPUs are counted, but their types are not told apart.");
    }
    return kinds.entrySet().stream().map(kind -> kind.getKey().yaml(kind.getValue())).toList();
  }

  private record NodeShape(
      long cores, long mebibytes, long gpus, List<String> features, long weight) {
    YamlMapping yaml(List<String> names) {
      return new YamlMapping()
          .put("names", NodeNames.compress(names))
          .put("cores", cores)
          .putUnless("memory", YamlMapping.size(mebibytes), YamlMapping.size(0))
          .putUnless("gpus", gpus, 0L)
          .put("features", features)
          .putUnless("weight", weight, 1L);
    }
  }

  private NodeShape shape(SlurmRecord line, boolean countMemory) {
    // Zero would mean that memory is not counted, and Slurm's default is one mebibyte.
    long mebibytes =
        Math.max(
            sizesDetected ? 0 : 1, line.take("RealMemory").map(SlurmSetting::mebibytes).orElse(0L));
    long reserved = line.whole("MemSpecLimit", 0);
    if (reserved > 0 && mebibytes > 0 && reserved >= mebibytes) {
      throw line.head().bad("MemSpecLimit leaves no memory for jobs");
    }
    NodeShape shape =
        new NodeShape(
            cpus(line),
            countMemory ? Math.max(0, mebibytes - reserved) : 0,
            line.take("Gres").map(this::gpus).orElse(0L),
            features(line),
            Math.min(line.whole("Weight", 1), Integer.MAX_VALUE));
    omissions.addRest(line, HARMLESS);
    return shape;
  }

  private static List<String> features(SlurmRecord line) {
    return line.take("Features").map(SlurmSetting::items).orElse(List.of()).stream()
        .distinct()
        .toList();
  }

  /** What Slurm calls CPUs, which are threads where it schedules threads. Logs count the same. */
  private static long cpus(SlurmRecord line) {
    double boards = line.whole("Boards", 1);
    long sockets = line.whole("Sockets", 0);
    long perBoard = line.whole("SocketsPerBoard", 0);
    double cores =
        (perBoard > 0 ? boards * perBoard : sockets > 0 ? (double) sockets : boards)
            * line.whole("CoresPerSocket", 1);
    long threads = line.whole("ThreadsPerCore", 1);
    double cpus = line.take("CPUs").map(given -> (double) given.whole()).orElse(cores * threads);
    cpus -= (double) line.whole("CoreSpecCount", 0) * (cpus == cores ? 1 : threads);
    cpus -=
        line.take("CpuSpecList")
            .map(ids -> ids.part(ids.key(), "[" + ids.value() + "]").hosts().size())
            .orElse(0);
    if (cpus < 1 || cpus > 65_535) {
      throw line.head().bad("a node must have from 1 to 65,535 CPUs for jobs");
    }
    return (long) cpus;
  }

  /** Each item is NAME[:TYPE][:no_consume][:COUNT], and may name its sockets in brackets. */
  private long gpus(SlurmSetting gres) {
    long gpus = 0;
    for (String item : gres.part(gres.key(), gres.value().replaceAll("\\([^()]*\\)", "")).items()) {
      List<String> words = List.of(item.split(":", -1));
      if (!words.get(0).equalsIgnoreCase("gpu") || words.contains("no_consume")) {
        omissions.add(gres.part(gres.key(), item));
        continue;
      }
      String last = words.get(words.size() - 1);
      boolean counted = words.size() > 2 || last.matches("-?\\d*");
      gpus += counted ? gres.part(gres.key() + "=" + words.get(0), last).whole() : 1;
      if (words.size() > (counted ? 2 : 1)) {
        gpuTypes.add(words.get(1));
      }
    }
    if (gpus > 65_535) {
      throw gres.bad("a node may have 65,535 GPUs");
    }
    return gpus;
  }
}
