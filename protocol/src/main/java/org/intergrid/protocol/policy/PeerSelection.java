package org.intergrid.protocol.policy;

import java.util.List;

/** Chooses whom a gateway asks when its own sites cannot start soon, and which answer it takes. */
public interface PeerSelection extends Policy<PeerSelection> {
  String DEFAULT = "earliest";

  /**
   * Which of the lenders to ask. If none of them can serve the request, the gateway asks them all.
   */
  default List<String> whomToAsk(List<String> lenders, Choice choice) {
    return lenders;
  }

  /**
   * How many to ask, of so many that {@link #whomToAsk} gave. The gateway takes those that are
   * likeliest to have room, going by their last answers.
   */
  default int mostAsked(int lenders) {
    return lenders;
  }

  /** One of the candidates, among which is the best own site if any fits. There is at least one. */
  Candidate choose(List<Candidate> candidates, Choice choice);
}
