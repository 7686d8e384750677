package org.intergrid.drivers.network;

import java.net.Inet4Address;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The IPv4 addresses that take a guest to this host, or to what only its own link should reach. */
final class LocalAddresses {
  private static final long REFRESH_NS = TimeUnit.SECONDS.toNanos(5);
  private static final int LINK_LOCAL = 169 << 8 | 254;
  private static final int FIRST_MULTICAST = 224;

  private Set<Integer> own = Set.of();
  private long readAtNs = System.nanoTime() - REFRESH_NS;

  boolean contains(int address) {
    int first = address >>> 24;
    return first == 0
        || first == 127
        || first >= FIRST_MULTICAST
        || address >>> 16 == LINK_LOCAL
        || (address & ~255) == UserNetwork.NETWORK
        || isOwn(address);
  }

  /** An interface may be added at any time. While they cannot be listed, any address may be one. */
  private synchronized boolean isOwn(int address) {
    if (System.nanoTime() - readAtNs >= REFRESH_NS) {
      try {
        own =
            NetworkInterface.networkInterfaces()
                .flatMap(NetworkInterface::inetAddresses)
                .filter(Inet4Address.class::isInstance)
                .map(each -> ByteBuffer.wrap(each.getAddress()).getInt())
                .collect(Collectors.toSet());
      } catch (SocketException e) {
        return true;
      }
      readAtNs = System.nanoTime();
    }
    return own.contains(address);
  }
}
