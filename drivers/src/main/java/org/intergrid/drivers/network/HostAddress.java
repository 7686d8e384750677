package org.intergrid.drivers.network;

import java.io.IOException;
import java.net.BindException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.Parameters.BadParameter;

/**
 * What a provider has said of how others reach its host. Without that, only the loopback is used.
 *
 * @param given a name or an IPv4 address, or empty
 * @param listen the address to open ports on, or empty if that is the given one
 */
public record HostAddress(String given, String listen) {
  public static final HostAddress NONE = new HostAddress("", "");
  public static final Parameter ADDRESS =
      new Parameter("address", "", "the name or IPv4 address at which other hosts reach this one");
  public static final Parameter LISTEN =
      new Parameter("listen", "", "the IPv4 address to open ports on, if not that one");

  static final String LOOPBACK = "127.0.0.1";

  private static final String BYTE = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
  private static final Pattern IPV4 = Pattern.compile(BYTE + "(\\." + BYTE + "){3}");
  private static final Pattern NAME = Pattern.compile("(?![\\d.]*$)[A-Za-z0-9][\\w.-]{0,252}");

  public static HostAddress of(Parameters values) {
    String given = values.text(ADDRESS.name());
    String listen = values.text(LISTEN.name());
    if (!given.isEmpty() && !isHost(given)) {
      throw new BadParameter(
          ADDRESS.name(),
          "needs the host name or IPv4 address that others connect to, without a port");
    } else if (!listen.isEmpty() && given.isEmpty()) {
      throw new BadParameter(LISTEN.name(), "needs an address too, which is what others are told");
    } else if (!listen.isEmpty() && !IPV4.matcher(listen).matches()) {
      throw new BadParameter(LISTEN.name(), "needs an IPv4 address of this host, or 0.0.0.0");
    }
    return new HostAddress(given, listen);
  }

  /** Whether it is a name or an address that could be connected to. */
  static boolean isHost(String text) {
    return NAME.matcher(text).matches() || (IPV4.matcher(text).matches() && !text.startsWith("0."));
  }

  /** Whether a host name or address leads back to whoever uses it. */
  public static boolean isLoopback(String host) {
    return host.equalsIgnoreCase("localhost")
        || (host.startsWith("127.") && IPV4.matcher(host).matches());
  }

  /** What others are told to connect to. */
  public String advertised() {
    return given.isEmpty() ? LOOPBACK : given;
  }

  /** The address to open ports on. Throws if none could be opened there, or nobody would come. */
  public InetAddress bound() throws IOException {
    String host = listen.isEmpty() ? advertised() : listen;
    String advice = "; set listen to an address of this host";
    InetAddress address;
    try {
      address =
          Stream.of(InetAddress.getAllByName(host))
              .filter(Inet4Address.class::isInstance)
              .findFirst()
              .orElseThrow(UnknownHostException::new);
      new ServerSocket(0, 1, address).close();
    } catch (UnknownHostException e) {
      throw new IOException(host + " has no IPv4 address" + advice, e);
    } catch (BindException e) {
      throw new IOException(host + " is not an address of this host" + advice, e);
    }
    // Debian, for one, gives a host's own name a loopback address.
    if (listen.isEmpty() && address.isLoopbackAddress() && !isLoopback(host)) {
      throw new IOException(host + " is a loopback address here" + advice);
    }
    return address;
  }

  /** For the operator, after what a driver can give. */
  public String survey() {
    return given.isEmpty() ? "reached from this host only" : "reached at " + given;
  }
}
