package org.intergrid.engine.network;

import com.google.protobuf.Message;
import java.util.Comparator;
import org.intergrid.protocol.Address;

/**
 * A message on its way.
 *
 * @param atMs when it arrives
 * @param sequence rises with each envelope from one sender to one receiver
 */
public record Envelope(Address from, Address to, long atMs, long sequence, Message payload) {
  /** The order in which a component takes its input. */
  public static final Comparator<Envelope> ARRIVAL_ORDER =
      (a, b) -> {
        int order = Long.compare(a.atMs, b.atMs);
        if (order == 0) {
          order = a.from.compareTo(b.from);
        }
        return order != 0 ? order : Long.compare(a.sequence, b.sequence);
      };
}
