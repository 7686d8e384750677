package org.intergrid.engine.network;

import java.util.Locale;
import java.util.Set;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Wire;

/**
 * A step of a script that drops, delays or duplicates the next transmissions of some kind.
 *
 * @param place where it is written, as "file:line"
 * @param kind the manual's word for the types
 * @param types as {@link Wire#typeOf} names them
 * @param senders grids and addresses; empty for all, as are the receivers
 * @param endMs it takes nothing that is sent from this time on
 * @param delayMs zero unless it delays
 */
public record MessageStep(
    String place,
    Mishap mishap,
    String kind,
    Set<String> types,
    Set<String> senders,
    Set<String> receivers,
    long startMs,
    long endMs,
    long count,
    long delayMs) {
  /** What a step does to a transmission. */
  public enum Mishap {
    DROP,
    DELAY,
    DUPLICATE;

    /** The step's key in a script. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  boolean isBetween(Address from, Address to) {
    return among(senders, from) && among(receivers, to);
  }

  private static boolean among(Set<String> parties, Address address) {
    return parties.isEmpty()
        || parties.contains(address.grid())
        || parties.contains(address.toString());
  }
}
