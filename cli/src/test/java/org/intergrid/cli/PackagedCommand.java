package org.intergrid.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.intergrid.testing.Checkout;

/** The packaged command, without the launcher's check for stale jars. */
public final class PackagedCommand {
  private PackagedCommand() {}

  public static List<String> command(List<?> arguments) {
    Path target = Checkout.ROOT.resolve("cli/target");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("@" + target.resolve("quick-start.options"));
    command.addAll(List.of("-jar", target.resolve("lib/intergrid-cli.jar").toString()));
    arguments.forEach(argument -> command.add(argument.toString()));
    return command;
  }

  /** Runs it in a folder, in a process of its own. */
  public static Invocation intergrid(Path folder, Object... arguments) {
    return Invocation.ofProgram(folder, Map.of(), command(List.of(arguments)).toArray());
  }
}
