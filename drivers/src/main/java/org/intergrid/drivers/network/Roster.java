package org.intergrid.drivers.network;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.intergrid.protocol.wire.DveNetwork;
import org.intergrid.protocol.wire.Machine;
import org.intergrid.protocol.wire.NetworkPart;
import org.jspecify.annotations.Nullable;

/**
 * A DVE's machines, as one of its parts sees them. What is said of the other parts may come from
 * another deployment, so a part that claims another's numbers is left out, and only plain names are
 * passed on.
 */
public final class Roster {
  static final int MOST_PARTS = 4096;
  private static final Pattern PLAIN = Pattern.compile("\\w[\\w.-]{0,252}");
  private static final String NO_ADDRESS = "-";

  private final NetworkPart own;
  private final NavigableMap<Integer, NetworkPart> parts = new TreeMap<>();
  private final Map<String, Integer> guestsByName = new HashMap<>();

  /** The part knows itself best, so the network's entry for it is not used. */
  public Roster(NetworkPart own, DveNetwork network) {
    this.own = own;
    parts.put(own.getFirstMachine(), own);
    for (NetworkPart part : network.getPartsList()) {
      if (!part.getId().equals(own.getId()) && parts.size() < MOST_PARTS && fits(part)) {
        parts.put(part.getFirstMachine(), part);
      }
    }
    // Aliases and the part's own names are entered last, so that no other site can take them over.
    List<NetworkPart> guestParts = parts.values().stream().filter(Roster::hasGuests).toList();
    guestParts.stream()
        .sorted(Comparator.comparing(own::equals))
        .forEach(part -> numbers(part).forEach(number -> enter(hostName(number), number)));
    guestParts.forEach(
        part -> numbers(part).forEach(number -> enter(AddressPlan.alias(number), number)));
  }

  private void enter(String name, int number) {
    guestsByName.put(name.toLowerCase(Locale.ROOT), number);
  }

  private boolean fits(NetworkPart part) {
    long end = (long) part.getFirstMachine() + part.getMachinesCount();
    Integer next = parts.ceilingKey(part.getFirstMachine());
    return part.getMachinesCount() > 0
        && part.getFirstMachine() >= 0
        && end <= (hasGuests(part) ? AddressPlan.MOST_MACHINES : Integer.MAX_VALUE)
        && partOf(part.getFirstMachine()) == null
        && (next == null || next >= end);
  }

  private static List<Integer> numbers(NetworkPart part) {
    return IntStream.range(0, part.getMachinesCount())
        .mapToObj(i -> part.getFirstMachine() + i)
        .toList();
  }

  private static boolean hasGuests(NetworkPart part) {
    return part.getMachinesCount() > 0 && part.getMachines(0).hasLink();
  }

  NetworkPart own() {
    return own;
  }

  /** The other parts that have guests, by their first numbers. */
  List<NetworkPart> otherGuestParts() {
    return parts.values().stream().filter(part -> !part.equals(own) && hasGuests(part)).toList();
  }

  @Nullable NetworkPart partOf(int machine) {
    Map.Entry<Integer, NetworkPart> below = parts.floorEntry(machine);
    return below != null && machine - below.getKey() < below.getValue().getMachinesCount()
        ? below.getValue()
        : null;
  }

  /** The number of the guest with this host name or alias, in lower case, or -1. */
  int guestNamed(String name) {
    return guestsByName.getOrDefault(name, -1);
  }

  boolean isGuest(int machine) {
    return guestNamed(AddressPlan.alias(machine)) >= 0;
  }

  String hostName(int machine) {
    NetworkPart part = partOf(machine);
    String name =
        part == null ? "" : part.getMachines(machine - part.getFirstMachine()).getHostName();
    return PLAIN.matcher(name).matches() ? name : AddressPlan.alias(machine);
  }

  boolean sharesHost(NetworkPart part) {
    String host = own.getMachines(0).getHostId();
    return !host.isEmpty() && host.equals(part.getMachines(0).getHostId());
  }

  /** A line for each machine: its alias, its host name, and its address from here or a dash. */
  public String listing() {
    StringBuilder lines = new StringBuilder();
    for (NetworkPart part : parts.values()) {
      for (int number : numbers(part)) {
        lines.append(AddressPlan.alias(number)).append(' ').append(hostName(number));
        lines.append(' ').append(address(part, number)).append('\n');
      }
    }
    return lines.toString();
  }

  private String address(NetworkPart part, int number) {
    if (hasGuests(part) != hasGuests(own)) {
      return NO_ADDRESS;
    } else if (hasGuests(part)) {
      return AddressPlan.addressText(number);
    }
    Machine machine = part.getMachines(number - part.getFirstMachine());
    String address = machine.getAddress().isEmpty() ? HostAddress.LOOPBACK : machine.getAddress();
    boolean usable =
        HostAddress.isLoopback(address)
            ? part.equals(own) || sharesHost(part)
            : PLAIN.matcher(address).matches();
    return usable ? address : NO_ADDRESS;
  }

  /** Why this part can never reach another, or empty if it may. */
  private String obstacle(NetworkPart part) {
    if (hasGuests(part) != hasGuests(own)) {
      return "only guests are on the DVE's network";
    } else if (!hasGuests(part)) {
      return address(part, part.getFirstMachine()).equals(NO_ADDRESS)
          ? "it is on another host, whose driver has no address"
          : "";
    }
    boolean anyOpen =
        parts.values().stream()
            .anyMatch(one -> hasGuests(one) && !one.getMachines(0).getLink().getLocal());
    return anyOpen || sharesHost(part)
        ? ""
        : "it is on another host, and no driver of the DVE has an address";
  }

  /** Whether it is worth waiting for a link to any of these parts, given by first numbers. */
  public boolean mayReachAny(List<Integer> unlinked) {
    return parts.values().stream()
        .anyMatch(part -> unlinked.contains(part.getFirstMachine()) && obstacle(part).isEmpty());
  }

  /** Names the first few parts that cannot be reached, with the reasons. Empty if all can. */
  public String note(List<Integer> unlinked) {
    List<String> apart = new ArrayList<>();
    for (NetworkPart part : parts.values()) {
      String reason = obstacle(part);
      if (!reason.isEmpty() || unlinked.contains(part.getFirstMachine())) {
        int last = part.getFirstMachine() + part.getMachinesCount() - 1;
        apart.add(
            "cannot reach %s%s at %s: %s"
                .formatted(
                    AddressPlan.alias(part.getFirstMachine()),
                    last > part.getFirstMachine() ? " to " + AddressPlan.alias(last) : "",
                    part.getSite().replaceAll("\\p{Cc}", " "),
                    reason.isEmpty() ? "no link to its driver came up in time" : reason));
      }
    }
    return apart.size() <= 3
        ? String.join("; ", apart)
        : String.join("; ", apart.subList(0, 3)) + "; and " + (apart.size() - 3) + " more";
  }
}
