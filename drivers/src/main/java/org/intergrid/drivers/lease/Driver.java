package org.intergrid.drivers.lease;

import com.google.protobuf.Message;

/** Runs one site's leases for real. Its answers go to {@link DriverContext#answers}. */
public interface Driver extends AutoCloseable {
  /**
   * Takes the driver messages of site_messages.proto, from any thread, without blocking. A repeat
   * does nothing twice, and is answered again.
   */
  void accept(Message message);

  /** Lets go of the folder. Workloads go on, and the next driver on that folder adopts them. */
  @Override
  void close();
}
