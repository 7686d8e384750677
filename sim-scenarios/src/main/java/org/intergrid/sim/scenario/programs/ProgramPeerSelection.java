package org.intergrid.sim.scenario.programs;

import java.util.List;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.policy.Choice;
import org.intergrid.protocol.policy.PeerSelection;

/** A peer selection that is a program. */
final class ProgramPeerSelection extends ProgramPolicy<PeerSelection> implements PeerSelection {
  ProgramPeerSelection(ProgramCaller caller) {
    super(caller);
  }

  @Override
  public ProgramPeerSelection forComponent() {
    return new ProgramPeerSelection(caller);
  }

  @Override
  public List<String> whomToAsk(List<String> lenders, Choice choice) {
    if (!takes("ask")) {
      return lenders;
    }
    return call(
        "ask",
        choice.random().getAsDouble(),
        call -> {
          call.choice(choice);
          call.texts("lenders", lenders);
        },
        List.of("lenders"),
        answer -> answer.has("lenders") ? answer.choices("lenders", lenders) : lenders);
  }

  @Override
  public int mostAsked(int lenders) {
    return Math.min(lenders, caller.declared.mostAsked());
  }

  @Override
  public Candidate choose(List<Candidate> candidates, Choice choice) {
    return pick(candidates, choice);
  }
}
