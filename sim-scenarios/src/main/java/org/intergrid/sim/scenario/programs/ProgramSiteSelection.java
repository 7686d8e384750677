package org.intergrid.sim.scenario.programs;

import java.util.List;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.policy.Choice;
import org.intergrid.protocol.policy.SiteSelection;

/** A site selection that is a program. */
final class ProgramSiteSelection extends ProgramPolicy<SiteSelection> implements SiteSelection {
  ProgramSiteSelection(ProgramCaller caller) {
    super(caller);
  }

  @Override
  public ProgramSiteSelection forComponent() {
    return new ProgramSiteSelection(caller);
  }

  @Override
  public Candidate choose(List<Candidate> candidates, Choice choice) {
    return pick(candidates, choice);
  }
}
