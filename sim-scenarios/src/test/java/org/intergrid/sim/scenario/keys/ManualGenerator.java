package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.keys.Descriptions.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;
import org.intergrid.sim.scenario.values.PolicyKind;

/**
 * Rewrites the manual's tables from the declarations of keys and of policies' parameters. A table
 * stands between a marker and {@code <!-- end -->}.
 *
 * <ul>
 *   <li>{@code <!-- keys: SET... -->} lists the own keys of the {@link KeySet}s with these names. A
 *       nested mapping that has no table on the reference page is listed too, with dotted keys.
 *   <li>{@code <!-- policies: KEY -->} lists the built-in policies of a kind, and their parameters.
 * </ul>
 */
final class ManualGenerator {
  private static final Pattern TABLE =
      Pattern.compile("(?s)(<!-- (keys|policies): ([a-z -]+) -->).*?(<!-- end -->)");

  private final Map<String, KeySet> sets = new HashMap<>();
  private final Set<Key<?>> keysWithTable = new HashSet<>();

  /** Takes the text of the page that lists every key. */
  ManualGenerator(String referencePage) {
    TopLevelKeys.SCENARIO_KEYS.withNestedSets().forEach(this::index);
    TABLE
        .matcher(referencePage)
        .results()
        .filter(marker -> marker.group(2).equals("keys"))
        .forEach(marker -> keysWithTable.addAll(ownKeys(marker.group(3))));
  }

  private void index(KeySet set) {
    sets.put(set.name(), set);
    set.included().forEach(this::index);
  }

  /** The page with each of its tables up to date. */
  String rewrite(String page) {
    return TABLE
        .matcher(page)
        .replaceAll(
            marker -> {
              String names = marker.group(3);
              String table = marker.group(2).equals("keys") ? keyTable(names) : policyTables(names);
              return Matcher.quoteReplacement(
                  marker.group(1) + "\n\n" + table + "\n" + marker.group(4));
            });
  }

  private List<Key<?>> ownKeys(String setNames) {
    List<Key<?>> keys = new ArrayList<>();
    for (String name : setNames.split(" ", -1)) {
      keys.addAll(Objects.requireNonNull(sets.get(name), "no KeySet is named " + name).ownKeys());
    }
    return keys;
  }

  private String keyTable(String setNames) {
    StringBuilder table = new StringBuilder(header("Key", "Default", "Meaning"));
    ownKeys(setNames).forEach(key -> addRows("", key, table));
    return table.toString();
  }

  private void addRows(String prefix, Key<?> key, StringBuilder table) {
    String fallback =
        key.leftOut() instanceof Key.Required ? "required" : Descriptions.fallback(key);
    table.append(row(code(prefix + key.name()), fallback, Descriptions.meaning(key)));
    KeySet nested = key.kind().nestedKeys();
    if (nested != null) {
      nested.keys().stream()
          .filter(inner -> !keysWithTable.contains(inner))
          .forEach(inner -> addRows(prefix + key.name() + ".", inner, table));
    }
  }

  private static String policyTables(String key) {
    PolicyKind<?> kind =
        PolicyKind.ALL.stream()
            .filter(one -> one.key().equals(key))
            .findFirst()
            .orElseThrow(
                () -> new IllegalArgumentException("no kind of policy has the key " + key));
    StringBuilder policies = new StringBuilder(header("Policy", "What it does"));
    StringBuilder parameters = new StringBuilder();
    for (Policy<?> policy : Descriptions.builtIn(kind)) {
      policies.append(row(code(policy.name()), policy.summary()));
      for (Parameter parameter : policy.parameters()) {
        String fallback = parameter.fallback().isEmpty() ? "" : code(parameter.fallback());
        parameters.append(
            row(code(policy.name()), code(parameter.name()), fallback, parameter.meaning()));
      }
    }
    if (kind == PolicyKind.PROVISIONING) {
      policies.append(row(code(PolicyKeys.NO_PROVISIONING), PolicyKeys.NO_PROVISIONING_SUMMARY));
    }
    return parameters.isEmpty()
        ? policies.toString()
        : policies + "\n" + header("Policy", "Parameter", "Default", "Meaning") + parameters;
  }

  private static String header(String... titles) {
    return row(titles) + "|---".repeat(titles.length) + "|\n";
  }

  private static String row(String... cells) {
    return Stream.of(cells)
        .map(cell -> cell.replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }
}
