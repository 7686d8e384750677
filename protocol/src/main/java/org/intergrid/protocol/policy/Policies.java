package org.intergrid.protocol.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.intergrid.protocol.InternalApi;
import org.intergrid.protocol.wire.PolicySpec;

/** The policies that a class loader offers. Safe to share among threads. */
public final class Policies {
  private record CacheKey(Class<?> kind, String name, Map<String, String> parameters) {}

  private final ClassLoader loader;
  private final List<Policy<?>> more;
  private final List<Policy<?>> inJars;
  private final Map<Class<?>, List<?>> found = new ConcurrentHashMap<>();
  private final Map<CacheKey, Object> configured = new ConcurrentHashMap<>();

  public Policies(ClassLoader loader) {
    this(loader, List.of());
  }

  /**
   * Those that the loader lists as services, and some more, which are copied for each component.
   */
  public Policies(ClassLoader loader, List<Policy<?>> more) {
    this(loader, more, List.of());
  }

  /**
   * The same, with those found in jars. Like services, they are made anew by their constructors.
   */
  @InternalApi
  public Policies(ClassLoader loader, List<Policy<?>> more, List<Policy<?>> inJars) {
    this.inJars = List.copyOf(inJars);
    this.loader = loader;
    this.more = List.copyOf(more);
  }

  /** Those on the class path. */
  public static Policies builtIn() {
    return new Policies(Policies.class.getClassLoader());
  }

  /** Every policy of a kind, by name, with no parameters set. */
  public <P extends Policy<P>> List<P> all(Class<P> kind) {
    return found.computeIfAbsent(kind, unused -> discover(kind)).stream().map(kind::cast).toList();
  }

  private <P extends Policy<P>> List<P> discover(Class<P> kind) {
    Map<String, P> byName = new TreeMap<>();
    List<P> offered = new ArrayList<>();
    ServiceLoader.load(kind, loader).forEach(offered::add);
    more.stream().filter(kind::isInstance).map(kind::cast).forEach(offered::add);
    inJars.stream().filter(kind::isInstance).map(kind::cast).forEach(offered::add);
    for (P policy : offered) {
      P other = byName.put(policy.name(), policy);
      if (other != null && other.getClass() != policy.getClass()) {
        throw new IllegalArgumentException(
            "%s and %s are both named '%s'; rename one"
                .formatted(other.getClass().getName(), policy.getClass().getName(), policy.name()));
      }
    }
    return List.copyOf(byName.values());
  }

  /**
   * The policy that a spec names, or the fallback if it names none. Callers share it, and it has no
   * context.
   *
   * @throws IllegalArgumentException if there is no such policy, or a parameter is bad
   */
  public <P extends Policy<P>> P get(Class<P> kind, PolicySpec spec, String fallback) {
    String name = spec.getName().isEmpty() ? fallback : spec.getName();
    CacheKey key = new CacheKey(kind, name, Map.copyOf(spec.getParametersMap()));
    return kind.cast(
        configured.computeIfAbsent(key, unused -> configure(kind, name, key.parameters())));
  }

  /** Like {@link #get}, but a new instance, which shares no field with any other. */
  @InternalApi
  public <P extends Policy<P>> P create(Class<P> kind, PolicySpec spec, String fallback) {
    return configure(
        kind, spec.getName().isEmpty() ? fallback : spec.getName(), spec.getParametersMap());
  }

  private <P extends Policy<P>> P configure(Class<P> kind, String name, Map<String, String> given) {
    List<P> all = all(kind);
    for (P policy : all) {
      if (policy.name().equals(name)) {
        return kind.cast(another(policy)).with(new Parameters(policy.parameters(), given));
      }
    }
    throw new IllegalArgumentException(
        "no policy is named '%s'; choose from %s"
            .formatted(name, all.stream().map(Policy::name).collect(Collectors.joining(", "))));
  }

  private Policy<?> another(Policy<?> policy) {
    if (more.stream().anyMatch(given -> given == policy)) {
      return policy.forComponent();
    }
    try {
      return policy.getClass().getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "%s cannot be made: %s"
              .formatted(policy.getClass().getName(), Objects.requireNonNullElse(e.getCause(), e)),
          e);
    }
  }
}
