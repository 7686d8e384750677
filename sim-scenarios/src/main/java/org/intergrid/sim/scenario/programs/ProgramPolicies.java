package org.intergrid.sim.scenario.programs;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.scenario.values.PolicyKind;

/** Makes policies of programs. */
public final class ProgramPolicies {
  private ProgramPolicies() {}

  /**
   * Asks each program what it is.
   *
   * @param others the policies whose names are taken
   */
  public static List<Policy<?>> of(List<PolicyProgram> programs, Policies others) {
    List<Policy<?>> policies = new ArrayList<>();
    Set<String> named = new HashSet<>();
    for (PolicyProgram program : programs) {
      ProgramCaller caller = ProgramCaller.declare(program);
      String name = caller.declared.name();
      String kind = caller.declared.kind();
      boolean taken =
          PolicyKind.ALL.stream()
              .filter(one -> one.key().equals(kind))
              .<Policy<?>>flatMap(one -> one.among(others).stream())
              .anyMatch(other -> other.name().equals(name));
      if (taken || !named.add(kind + " " + name)) {
        throw new BadInput(
            "the policy program (%s) is named '%s', and so is another %s; rename it"
                .formatted(Figures.printable(program.toString()), name, kind));
      }
      policies.add(policyOf(caller));
    }
    return policies;
  }

  private static Policy<?> policyOf(ProgramCaller caller) {
    return switch (caller.declared.kind()) {
      case ProgramDeclaration.SCHEDULER -> new ProgramScheduler(caller);
      case ProgramDeclaration.QUEUE_ORDER -> new ProgramQueueOrder(caller);
      case ProgramDeclaration.SITE_SELECTION -> new ProgramSiteSelection(caller);
      default -> new ProgramPeerSelection(caller);
    };
  }
}
