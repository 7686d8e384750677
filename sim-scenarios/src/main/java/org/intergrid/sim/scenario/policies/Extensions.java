package org.intergrid.sim.scenario.policies;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.sim.results.events.RunListener;
import org.intergrid.sim.scenario.programs.PolicyProgram;

/**
 * Users' code, loaded and ready for any number of runs.
 *
 * @param programs those that some of the policies are
 * @param listeners each makes a listener for one run
 */
public record Extensions(
    Policies policies,
    List<PolicyProgram> programs,
    List<Supplier<? extends RunListener>> listeners) {
  public Extensions {
    programs = List.copyOf(programs);
    listeners = List.copyOf(listeners);
  }

  /** With more listeners, which are told after the present ones. */
  public Extensions withListeners(List<Supplier<? extends RunListener>> more) {
    List<Supplier<? extends RunListener>> all = new ArrayList<>(listeners);
    all.addAll(more);
    return new Extensions(policies, programs, all);
  }
}
