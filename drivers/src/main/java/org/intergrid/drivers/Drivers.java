package org.intergrid.drivers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.drivers.host.Disk;
import org.intergrid.drivers.lease.Driver;
import org.intergrid.drivers.lease.DriverContext;
import org.intergrid.drivers.lease.DriverKind;
import org.intergrid.drivers.lease.LeaseDriver;
import org.intergrid.drivers.lease.LeaseLimits;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.policy.DriverPolicy;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.protocol.wire.StartMachines;

/**
 * Makes drivers from a site's {@code driver} key, which only its operator may set. A bad name or
 * parameter throws {@link IllegalArgumentException}.
 */
public final class Drivers {
  private static final Policies KINDS = Policies.builtIn();

  private Drivers() {}

  /** Whether the spec asks for a driver. Without one the site simulates its machines. */
  public static boolean isReal(PolicySpec spec) {
    return !spec.getName().isEmpty() && !spec.getName().equals(DriverPolicy.DEFAULT);
  }

  /** Checks the name and the parameters, and nothing on the host. */
  public static void check(PolicySpec spec) {
    if (isReal(spec)) {
      policy(spec);
    }
  }

  /** The terms of a spec that names the {@code agent} driver. */
  public static AgentDriver agentTerms(PolicySpec spec) {
    return (AgentDriver) policy(spec);
  }

  public static LeaseLimits limits(PolicySpec spec) {
    return kind(spec).limits();
  }

  /** Starts a driver. Throws {@link CouldNotFinish} if the host lacks what it needs. */
  public static Driver open(PolicySpec spec, DriverContext context) {
    try {
      return LeaseDriver.open(kind(spec), context);
    } catch (IOException e) {
      throw unable(spec, " of " + context.site(), e);
    }
  }

  /** What the driver could give on this host now, in a sentence. It starts no lease. */
  public static String survey(PolicySpec spec, Path base, SlotType type) {
    try {
      return kind(spec).open(base, base, System::currentTimeMillis).survey(type);
    } catch (IOException e) {
      throw unable(spec, "", e);
    }
  }

  /** A dry run: the commands and scripts for a lease that starts at time zero. */
  public static String dryRun(
      PolicySpec spec, Path base, StartMachines lease, List<Service> services) {
    return kind(spec).dryRun(base, lease, services);
  }

  private static DriverKind kind(PolicySpec spec) {
    if (policy(spec) instanceof DriverKind kind) {
      return kind;
    }
    throw new IllegalArgumentException(
        "its driver is whichever its provider gives to `intergrid agent`");
  }

  private static DriverPolicy policy(PolicySpec spec) {
    return KINDS.get(DriverPolicy.class, spec, DriverPolicy.DEFAULT);
  }

  private static CouldNotFinish unable(PolicySpec spec, String owner, IOException cause) {
    return new CouldNotFinish(
        "the %s driver%s cannot work: %s".formatted(spec.getName(), owner, Disk.causeOf(cause)),
        cause);
  }
}
