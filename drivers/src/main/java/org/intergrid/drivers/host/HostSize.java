package org.intergrid.drivers.host;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/**
 * The processors and memory of a host, from which the QEMU driver's default count of slots follows.
 */
public record HostSize(int processors, long memoryBytes) {
  public static HostSize ofThisHost() {
    var host = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return new HostSize(host.getAvailableProcessors(), host.getTotalMemorySize());
  }

  /**
   * How many guests with so much memory it holds. Each counts as one processor whatever its cores,
   * since sharing processors only slows guests, while a lack of memory kills them.
   */
  public int guests(long guestMemoryBytes) {
    return (int) Math.min(processors, memoryBytes / guestMemoryBytes);
  }
}
