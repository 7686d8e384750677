package org.intergrid.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.sim.scenario.keys.PolicyKeys;
import org.intergrid.sim.scenario.policies.Plugins;
import org.intergrid.sim.scenario.values.PolicyKind;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code intergrid policies}. */
@Command(name = "policies", description = "List the policies at hand, with their parameters.")
final class PoliciesCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(names = "--plugin", paramLabel = "JAR", description = "A jar with policies of your own.")
  private List<Path> plugins = new ArrayList<>();

  @Mixin private ProgramFlags programs = new ProgramFlags();

  @Override
  public Integer call() {
    Policies policies = Plugins.open(plugins, programs.programs(), List.of()).policies();
    PrintWriter out = spec.commandLine().getOut();
    out.println("Name one as KEY: {policy: NAME, PARAMETER: VALUE}.");
    List<PolicyKind<?>> kinds = new ArrayList<>(PolicyKind.ALL);
    kinds.add(PolicyKind.DRIVER);
    for (PolicyKind<?> kind : kinds) {
      out.printf("%n%s%n", kind.key());
      for (Policy<?> policy : kind.among(policies)) {
        boolean fallback = policy.name().equals(kind.fallback());
        out.printf(
            "  %-20s %s%n", policy.name() + (fallback ? " (default)" : ""), policy.summary());
        for (Parameter parameter : policy.parameters()) {
          String given = parameter.fallback().isEmpty() ? "" : ": " + parameter.fallback();
          out.printf("      %-20s %s%n", parameter.name() + given, parameter.meaning());
        }
      }
      if (kind.type() == ProvisioningPolicy.class) {
        out.printf("  %-20s %s%n", PolicyKeys.NO_PROVISIONING, PolicyKeys.NO_PROVISIONING_SUMMARY);
      } else if (kind == PolicyKind.DRIVER) {
        out.printf("  %-20s %s%n", "simulated (default)", "Starts nothing; steps only take time.");
      }
    }
    return 0;
  }
}
