package org.intergrid.sim.audit;

import com.google.protobuf.Message;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.MessageHeld;
import org.intergrid.protocol.wire.MessageResumed;
import org.intergrid.sim.audit.tables.StringTable;

/** Checks a gateway's dealings with the sites that publish nothing. */
final class QueryAudit {
  private final String name;
  private final ViolationLog log;
  private long held;

  /** The latest assertions that are blank, by site. */
  private final StringTable<Assertion> unanswered = new StringTable<>();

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

  void registered(Assertion assertion) {
    if (assertion.getOnRequest().getBlank()) {
      unanswered.put(assertion.getSite(), assertion);
    } else {
      unanswered.remove(assertion.getSite());
    }
  }

  void booked(String id, String site) {
    if (unanswered.get(site) != null) {
      log.report(
          Invariant.ASSERTIONS,
          "gateway %s booked %s without an answer from %s".formatted(name, id, site));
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
