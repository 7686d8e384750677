package org.intergrid.sim.scenario;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.intergrid.protocol.PublicApi;
import org.intergrid.sim.scenario.keys.GridKeys;
import org.intergrid.sim.scenario.keys.PolicyKeys;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.scenario.yaml.YamlValue;
import org.intergrid.sim.scenario.yaml.YamlValue.Mapping;
import org.intergrid.sim.scenario.yaml.YamlValue.Scalar;
import org.intergrid.sim.scenario.yaml.YamlValue.Sequence;

/**
 * Keys and values written in Java, as they would be in a scenario file. A value is text, a number,
 * a boolean, a {@link java.time.Duration}, a {@link Path}, a list of values, or more entries.
 */
@PublicApi
public final class Entries {
  private final Map<String, Object> values;

  private Entries(Map<String, Object> values) {
    this.values = values;
  }

  public static Entries of(String key, Object value) {
    return new Entries(Map.of(key, value));
  }

  public static Entries named(String name) {
    return of(GridKeys.NAME.name(), name);
  }

  /** A policy, whose parameters follow through {@link #and}. */
  public static Entries policy(String name) {
    return of(PolicyKeys.POLICY.name(), name);
  }

  /** A copy with one more key. */
  public Entries and(String key, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(values);
    more.put(key, value);
    return new Entries(more);
  }

  static YamlValue toValue(Object value, Place place) {
    if (value instanceof Entries entries) {
      return toValue(entries.values, place);
    } else if (value instanceof Map<?, ?> map) {
      Map<String, YamlValue.Entry> entries = new LinkedHashMap<>();
      map.forEach(
          (k, v) -> entries.put(k.toString(), new YamlValue.Entry(place, toValue(v, place))));
      return new Mapping(place, entries);
    } else if (value instanceof Collection<?> list) {
      return new Sequence(place, list.stream().map(item -> toValue(item, place)).toList());
    } else if (value instanceof Duration duration) {
      return new Scalar(place, duration.toMillis() + "ms");
    }
    return new Scalar(place, value.toString());
  }
}
