package org.intergrid.sim.results.files;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.ToLongFunction;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.sim.results.Group;
import org.intergrid.sim.results.Metric;
import org.intergrid.sim.results.Outcomes;
import org.intergrid.sim.results.RunInfo;
import org.jspecify.annotations.Nullable;

/**
 * A group's figures, as summary.json and the report hold them.
 *
 * @param slots only for a site in summary.json
 * @param measured only if the scenario has {@code measure}
 */
public record GroupJson(
    @JsonInclude(NON_NULL) @Nullable Long slots,
    Map<String, Long> jobs,
    @JsonInclude(NON_NULL) @Nullable Map<String, Long> measured,
    Map<String, @Nullable BigDecimal> metrics) {

  public static GroupJson of(Group group, RunInfo info, @Nullable Long slots) {
    Map<String, @Nullable BigDecimal> metrics = new LinkedHashMap<>();
    for (Metric metric : Metric.values()) {
      OptionalDouble value = group.metric(metric);
      metrics.put(
          metric.key(),
          value.isPresent() ? ResultJson.decimal(value.getAsDouble(), metric.decimals()) : null);
    }
    return new GroupJson(
        slots, counts(group::count), info.measuresAll() ? null : counts(group::measured), metrics);
  }

  private static Map<String, Long> counts(ToLongFunction<Outcome> count) {
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("submitted", Outcomes.ALL.stream().mapToLong(count).sum());
    for (Outcome outcome : Outcomes.ALL) {
      counts.put(Outcomes.key(outcome), count.applyAsLong(outcome));
    }
    return counts;
  }
}
