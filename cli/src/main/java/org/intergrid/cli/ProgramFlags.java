package org.intergrid.cli;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.sim.scenario.programs.PolicyProgram;
import org.intergrid.text.ShellWords;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that enable policies which are programs. */
final class ProgramFlags {
  @Option(
      names = "--policy-program",
      paramLabel = "COMMAND",
      description = "A program that is a policy, as in 'python3 policy.py'. No shell reads it.")
  private List<String> commands = new ArrayList<>();

  @Option(
      names = "--policy-timeout",
      paramLabel = "DURATION",
      description = "How long such a program may take over one answer. Default: 10s.")
  private @Nullable String timeout;

  @Option(
      names = "--policy-check",
      paramLabel = "N",
      description = "Repeat one call in N in a second process, which must agree. Default: 11.")
  private int checkEvery = PolicyProgram.DEFAULT_CHECK_EVERY;

  @Option(
      names = "--policy-stderr",
      description = "Show what such a program prints on its standard error.")
  private boolean showsStderr;

  List<PolicyProgram> programs() {
    List<PolicyProgram> programs = new ArrayList<>();
    for (String command : commands) {
      programs.add(
          PolicyProgram.parse(command)
              .withTimeout(timeout())
              .withCheckEvery(checkEvery)
              .withStderrShown(showsStderr));
    }
    return programs;
  }

  private Duration timeout() {
    return timeout == null
        ? Duration.ofMillis(PolicyProgram.DEFAULT_TIMEOUT_MS)
        : FlagValues.duration("--policy-timeout", timeout);
  }

  /** These flags again, each after a space, for a shell. */
  String forShell() {
    StringBuilder text = new StringBuilder();
    commands.forEach(line -> text.append(" --policy-program ").append(ShellWords.quote(line)));
    if (timeout != null) {
      text.append(" --policy-timeout ").append(ShellWords.quote(timeout));
    }
    if (checkEvery != PolicyProgram.DEFAULT_CHECK_EVERY) {
      text.append(" --policy-check ").append(checkEvery);
    }
    if (showsStderr) {
      text.append(" --policy-stderr");
    }
    return text.toString();
  }
}
