package org.intergrid.drivers.lease;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongSupplier;
import org.intergrid.protocol.policy.DriverPolicy;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.StartMachines;

/** A way of getting machines, named and configured as policies are. */
public interface DriverKind extends DriverPolicy {
  LeaseLimits limits();

  /** Writes nothing yet. Throws if the host lacks what this kind needs. */
  MachineProvider open(Path folder, Path base, LongSupplier nowMs) throws IOException;

  /** The commands and scripts that a lease starting at time zero would run. It touches nothing. */
  String dryRun(Path base, StartMachines request, List<Service> services);
}
