package org.intergrid.sim.audit;

import com.google.protobuf.Message;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.MessageHeld;
import org.intergrid.protocol.wire.MessageResumed;
import org.jspecify.annotations.Nullable;

/** Checks a gateway's dealings with the sites that publish nothing. */
final class QueryAudit {
  private final String name;
  private final ViolationLog log;
  private long held;

  QueryAudit(String name, ViolationLog log) {
    this.name = name;
    this.log = log;
  }

  void accept(Message event) {
    if (event instanceof MessageHeld) {
      held++;
    } else if (event instanceof MessageResumed) {
      held--;
    }
  }

  /** Takes a new booking, with the latest assertion of its site. */
  void booked(String id, @Nullable Assertion assertion) {
    if (assertion != null && assertion.getOnRequest().getBlank()) {
      log.report(
          Invariant.ASSERTIONS,
          "gateway %s booked %s without an answer from %s"
              .formatted(name, id, assertion.getSite()));
    }
  }

  void finish() {
    if (held > 0) {
      log.report(
          Invariant.NOTHING_OPEN,
          "gateway " + name + " still holds " + held + " messages for its sites' answers");
    }
  }
}
