package org.intergrid.protocol;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where a message goes. Addresses sort by role, then by name.
 *
 * @param name "grid/site" for a site or its driver; the grid for its gateway, manager or broker
 */
public record Address(Role role, String name) implements Comparable<Address> {
  /** The source of configuration, scripts and workloads. */
  public static final Address WORKLOAD = new Address(Role.WORKLOAD, "");

  /** A live deployment's record of its sites and peers. */
  public static final Address DIRECTORY = new Address(Role.DIRECTORY, "");

  /** A live deployment's record of the faults of its components. */
  public static final Address FAULT_LOG = new Address(Role.DIRECTORY, "faults");

  /** What stands at an address. Addresses sort by this order, so results depend on it. */
  public enum Role {
    WORKLOAD,
    CLIENT,
    DRIVER,
    SITE,
    GATEWAY,
    MANAGER,
    BROKER,
    DIRECTORY;

    private final String prefix = name().toLowerCase(Locale.ROOT) + ":";

    /** Whether this is a component, and not the world outside. */
    public boolean isComponent() {
      return switch (this) {
        case WORKLOAD, CLIENT, DRIVER -> false;
        case SITE, GATEWAY, MANAGER, BROKER, DIRECTORY -> true;
      };
    }
  }

  public static Address site(String gridAndSite) {
    return new Address(Role.SITE, gridAndSite);
  }

  public static Address gateway(String grid) {
    return new Address(Role.GATEWAY, grid);
  }

  public static Address manager(String grid) {
    return new Address(Role.MANAGER, grid);
  }

  public static Address broker(String grid) {
    return new Address(Role.BROKER, grid);
  }

  public static Address driver(String gridAndSite) {
    return new Address(Role.DRIVER, gridAndSite);
  }

  public static Address client(String name) {
    return new Address(Role.CLIENT, name);
  }

  /** The inverse of {@link #toString}. */
  public static Address parse(String text) {
    for (Role role : Role.values()) {
      if (text.startsWith(role.prefix)) {
        return new Address(role, text.substring(role.prefix.length()));
      }
    }
    throw new IllegalArgumentException("not an address: " + text);
  }

  /** The grid in a site's name. A grid's name is returned as it is. */
  public static String gridOf(String name) {
    return name.substring(0, gridLength(name));
  }

  public String grid() {
    return gridOf(name);
  }

  /** Whether both are in one grid. It allocates nothing, because it is called for every message. */
  boolean isInGridOf(Address other) {
    for (int i = 0; ; i++) {
      char own = i < name.length() ? name.charAt(i) : '/';
      if (own != (i < other.name.length() ? other.name.charAt(i) : '/')) {
        return false;
      }
      if (own == '/') {
        return true;
      }
    }
  }

  private static int gridLength(String name) {
    int slash = name.indexOf('/');
    return slash < 0 ? name.length() : slash;
  }

  @Override
  public int compareTo(Address other) {
    return role != other.role ? role.compareTo(other.role) : name.compareTo(other.name);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Address that && role == that.role && name.equals(that.name);
  }

  // An enum's own hash differs from one JVM to the next.
  @Override
  public int hashCode() {
    return name.hashCode() * 31 + role.ordinal();
  }

  @Override
  public String toString() {
    return role.prefix + name;
  }
}
