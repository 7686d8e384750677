package org.intergrid.drivers.lease;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.intergrid.protocol.rules.SandboxNames;
import org.intergrid.protocol.wire.Sandbox;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.protocol.wire.Service;
import org.intergrid.text.ShellWords;

/** What a driver requires of the services that it is asked to deploy. */
final class Services {
  private Services() {}

  /** An awaited service runs once, on the first machine. Others run on every machine. */
  static boolean runsOn(Service service, int machine) {
    return machine == 0 || !service.getAwaited();
  }

  /** The services with their names tidied, or {@link IllegalArgumentException} with the cause. */
  static List<Service> checked(List<Service> services) {
    if (services.stream().filter(Service::getAwaited).count() > 1) {
      throw new IllegalArgumentException("only one service can be awaited");
    }
    return services.stream().map(Services::checked).toList();
  }

  private static Service checked(Service given) {
    try {
      if (given.getPort() < 0 || given.getPort() > 65535) {
        throw new IllegalArgumentException("its port is not between 1 and 65535");
      }
      given.getEnvironmentMap().forEach(ShellWords::export);
      ShellWords.quote(given.getCommandList());
      Service.Builder service = given.toBuilder();
      tidy(service.getSandboxBuilder());
      if (given.getCommandCount() > 0) {
        service.setCommand(
            0, SandboxNames.program(given.getCommand(0), service.getSandboxBuilder()));
      } else if (given.getAwaited() || given.getPort() > 0) {
        throw new IllegalArgumentException("it has no command");
      }
      return service.build();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("service '" + given.getName() + "': " + e.getMessage(), e);
    }
  }

  private static void tidy(Sandbox.Builder sandbox) {
    Set<String> inputs = new HashSet<>();
    for (SandboxFile.Builder input : sandbox.getInputsBuilderList()) {
      if (!inputs.add(input.setName(SandboxNames.check(input.getName())).getName())) {
        throw new IllegalArgumentException("two inputs are named '" + input.getName() + "'");
      }
    }
    for (int i = 0; i < sandbox.getOutputsCount(); i++) {
      sandbox.setOutputs(i, SandboxNames.check(sandbox.getOutputs(i)));
    }
    sandbox.setStdin(optional(sandbox.getStdin()));
    sandbox.setStdout(optional(sandbox.getStdout()));
    sandbox.setStderr(optional(sandbox.getStderr()));
    if (!sandbox.getStdin().isEmpty() && !inputs.contains(sandbox.getStdin())) {
      throw new IllegalArgumentException(
          "its standard input '" + sandbox.getStdin() + "' is not among its input files");
    }
  }

  private static String optional(String name) {
    return name.isEmpty() ? name : SandboxNames.check(name);
  }
}
