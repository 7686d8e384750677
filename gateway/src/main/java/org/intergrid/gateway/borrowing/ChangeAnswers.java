package org.intergrid.gateway.borrowing;

import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.wire.ChangeAnswer;
import org.intergrid.protocol.wire.ChangeAnswer.Verdict;

/** Ends a demand's change, and tells its DVE Manager how it came out. */
final class ChangeAnswers {
  private final Listings listings;

  ChangeAnswers(Listings listings) {
    this.listings = listings;
  }

  /** Does nothing unless a change is under way. */
  void end(Negotiation negotiation, Verdict verdict, String reason, Context context) {
    if (negotiation.change == null) {
      return;
    }
    ChangeAnswer answer =
        ChangeAnswer.newBuilder()
            .setDemandId(negotiation.id())
            .setVerdict(verdict)
            .setReason(reason)
            .build();
    context.record(answer);
    context.send(Address.manager(negotiation.demand.getHolder()), answer);
    if (verdict == Verdict.TAKEN) {
      listings.renew(negotiation, context);
    }
  }
}
