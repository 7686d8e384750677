package org.intergrid.sim.results;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.PublicApi;
import org.intergrid.sim.audit.Violation;

/**
 * What a run came to.
 *
 * @param groups by key: {@code kind:local}, {@code kind:request}, {@code grid:NAME}, {@code
 *     site:GRID/SITE}, widths such as {@code width:5-8}, and {@code user:GRID/USER}, in that order.
 *     A width or a user with no job has no group.
 * @param slots the most that each site has had
 * @param violations the first of them, if there are very many
 * @param unmetExpectations a line for each
 * @param customMetrics what listeners reported, by group and then by name, with NaN for no value
 * @param fidelity by site, for those whose jobs have logged waits
 * @param clouds the names of the grids that are clouds
 */
@PublicApi
public record Summary(
    @InternalApi RunInfo info,
    HostReport host,
    Group all,
    Map<String, Group> groups,
    Map<String, Long> slots,
    List<Reason> reasons,
    List<Trade> trades,
    BrokerJobs brokerJobs,
    long violationCount,
    List<Violation> violations,
    List<String> unmetExpectations,
    Map<String, Map<String, Double>> customMetrics,
    @InternalApi Map<String, Fidelity> fidelity,
    @InternalApi Set<String> clouds) {
  public static final String ALL = "all";

  @InternalApi
  public Summary {}

  /** Whether the audit is clean and every expectation is met. */
  public boolean passed() {
    return violationCount == 0 && unmetExpectations.isEmpty();
  }

  /** A line for each reason that the run did not pass. */
  public List<String> problems() {
    List<String> lines = new ArrayList<>();
    for (Violation violation : violations) {
      lines.add("audit: " + violation);
    }
    if (violationCount > violations.size()) {
      lines.add("audit: and " + (violationCount - violations.size()) + " more violations");
    }
    lines.addAll(unmetExpectations);
    for (int i = 0; i < lines.size(); i++) {
      lines.set(i, Figures.printable(lines.get(i)));
    }
    return lines;
  }

  /** A listener's metric of the whole run. It is empty if none was reported. */
  public OptionalDouble customMetric(String name) {
    return customMetric(ALL, name);
  }

  /** A listener's metric of a group, such as {@code grid:north}. */
  public OptionalDouble customMetric(String group, String name) {
    double value = customMetrics.getOrDefault(group, Map.of()).getOrDefault(name, Double.NaN);
    return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
  }

  /** The groups of one sort, such as "grid", by name alone. */
  public Map<String, Group> groupsOf(String sort) {
    String prefix = sort + ":";
    Map<String, Group> found = new LinkedHashMap<>();
    for (Map.Entry<String, Group> group : groups.entrySet()) {
      if (group.getKey().startsWith(prefix)) {
        found.put(group.getKey().substring(prefix.length()), group.getValue());
      }
    }
    return found;
  }
}
