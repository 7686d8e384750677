package org.intergrid.cli;

import java.io.FileDescriptor;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code intergrid} command. */
@Command(
    name = "intergrid",
    description = "Computing grids that lend one another resources, simulated or live.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = CommandLine.ScopeType.INHERIT,
    usageHelpAutoWidth = false,
    usageHelpWidth = 100)
public final class Main {
  /** An expectation or the audit failed. */
  static final int CHECK_FAILED = 1;

  static final int BAD_INPUT = 2;
  static final int COULD_NOT_FINISH = 3;

  private Main() {}

  /** By name, so that a command can be run without looking into the others. */
  private static Map<String, Class<?>> subcommands() {
    Map<String, Class<?>> all = new LinkedHashMap<>();
    all.put("run", RunCommand.class);
    all.put("test", TestCommand.class);
    all.put("check", CheckCommand.class);
    all.put("init", InitCommand.class);
    all.put("trace", TraceCommand.class);
    all.put("explain", ExplainCommand.class);
    all.put("messages", MessagesCommand.class);
    all.put("export", ExportCommand.class);
    all.put("compare", CompareCommand.class);
    all.put("sweep", SweepCommand.class);
    all.put("torture", TortureCommand.class);
    all.put("policies", PoliciesCommand.class);
    all.put("driver", DriverCommand.class);
    all.put("join", JoinCommand.class);
    all.put("serve", ServeCommand.class);
    all.put("agent", AgentCommand.class);
    all.put("load", LoadCommand.class);
    all.put("report", ReportCommand.class);
    all.put("dve", DveCommand.class);
    all.put("job", JobCommand.class);
    all.put("replica", ReplicaCommand.class);
    all.put("cluster", ClusterCommand.class);
    all.put("drain", DrainCommand.class);
    all.put("resume", ResumeCommand.class);
    all.put("backup", BackupCommand.class);
    all.put("certs", CertsCommand.class);
    all.put("completion", CompletionCommand.class);
    return all;
  }

  public static void main(String[] arguments) {
    // Each would make picocli search every jar, or load a module, for something that is not used.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*");
    openJarsMeanwhile();
    System.setOut(StandardStream.utf8(FileDescriptor.out));
    System.setErr(StandardStream.utf8(FileDescriptor.err));
    System.exit(execute(writer(System.out), writer(System.err), arguments));
  }

  /**
   * The first search for policies opens every jar, which takes a tenth of a second. A search for a
   * resource that none has does that while the arguments and the scenario are read.
   */
  private static void openJarsMeanwhile() {
    Thread opener =
        new Thread(() -> ClassLoader.getSystemResource("no-such-resource"), "intergrid-jars");
    opener.setDaemon(true);
    opener.start();
  }

  private static PrintWriter writer(PrintStream stream) {
    return new PrintWriter(stream, true, StandardCharsets.UTF_8);
  }

  /** Runs one command, and returns its exit status. */
  public static int execute(PrintWriter out, PrintWriter err, String... arguments) {
    Map<String, Class<?>> wanted = subcommands();
    if (arguments.length > 0 && wanted.containsKey(arguments[0])) {
      wanted.keySet().retainAll(List.of(arguments[0]));
    }
    int status;
    try {
      status = commandLine(wanted).setOut(out).setErr(err).execute(arguments);
    } catch (Error failure) {
      // Left alone, the JVM would exit with 1, which means that a check failed.
      status = report(failure, err);
    }
    if (out.checkError() && status == 0) {
      err.println("could not write all of the output");
      status = COULD_NOT_FINISH;
    }
    err.flush();
    return status;
  }

  /** The command with all its subcommands, and with its errors turned into exit statuses. */
  public static CommandLine commandLine() {
    return commandLine(subcommands());
  }

  private static CommandLine commandLine(Map<String, Class<?>> subcommands) {
    CommandLine main = new CommandLine(new Main());
    subcommands.forEach(main::addSubcommand);
    return main.setExpandAtFiles(false)
        .setParameterExceptionHandler((mistake, arguments) -> reportUsage(mistake))
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> report(failure, command.getErr()));
  }

  private static int reportUsage(CommandLine.ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    PrintWriter err = command.getErr();
    err.println(mistake.getMessage());
    if (mistake instanceof CommandLine.UnmatchedArgumentException unmatched
        && !unmatched.getSuggestions().isEmpty()) {
      unmatched.printSuggestions(err);
    } else if (command.getSubcommands().isEmpty()) {
      err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    } else {
      command.usage(err);
    }
    return BAD_INPUT;
  }

  private static int report(Throwable failure, PrintWriter err) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        err.printf(
            "out of memory, with a heap of %d MB; allow more, as in JAVA_OPTS=-Xmx8g%n",
            Runtime.getRuntime().maxMemory() >> 20);
        return COULD_NOT_FINISH;
      }
    }
    if (failure instanceof BadInput || failure instanceof CouldNotFinish) {
      err.println(failure.getMessage());
    } else {
      err.println("could not finish, through a fault in InterGrid or in a plug-in:");
      failure.printStackTrace(err);
    }
    return failure instanceof BadInput ? BAD_INPUT : COULD_NOT_FINISH;
  }

  /** The version in the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"intergrid " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
