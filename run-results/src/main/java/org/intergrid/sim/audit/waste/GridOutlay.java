package org.intergrid.sim.audit.waste;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.Map;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.ExtensionReserved;
import org.intergrid.protocol.wire.LoanRefused;
import org.intergrid.protocol.wire.LoanRequested;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.PermissionRequest;

/** The most that a grid's own loans have cost it or yet may, to hold against its budget. */
final class GridOutlay {
  private final Map<String, Double> committed = new HashMap<>();
  private long paid;

  void accept(Message event, String gateway) {
    if (event instanceof LoanRequested e) {
      PermissionRequest request = e.getLoan().getRequest();
      if (e.getLoan().getCommitted() > 0 && request.getPath(0).equals(gateway)) {
        committed.put(request.getId(), (double) e.getLoan().getCommitted());
      }
    } else if (event instanceof LoanRefused e) {
      committed.remove(e.getId());
    } else if (event instanceof ExtensionReserved e) {
      // No event says what an extension commits, so until it is paid it may be all that is left.
      committed.replace(e.getId(), Double.POSITIVE_INFINITY);
    } else if (event instanceof PermissionReleased e && e.getBorrower().isEmpty()) {
      paid = Times.plus(paid, e.getPaid());
      if (e.getSlotsLeft() == 0) {
        committed.remove(e.getId());
      }
    }
  }

  double highest(LookCost cost) {
    cost.steps += committed.size();
    double sum = paid;
    for (double amount : committed.values()) {
      sum += amount;
    }
    return sum;
  }
}
