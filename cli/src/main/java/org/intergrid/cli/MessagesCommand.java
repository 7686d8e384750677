package org.intergrid.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.explain.MessageLog;
import org.intergrid.sim.explain.MessageLog.MessageFormat;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.scenario.values.ChoiceKind;
import org.intergrid.sim.scenario.yaml.Spelling;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code intergrid messages}. */
@Command(
    name = "messages",
    description = "List who sent what to whom in a finished run, and what was lost.")
final class MessagesCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(index = "0", paramLabel = "DIR", description = "The run's result folder.")
  private Path folder = Path.of("");

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "ID",
      description = "Only those about this id from its jobs.csv.")
  private @Nullable String id;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text, jsonl or mermaid. Default: text.")
  private String format = "text";

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "Only those sent at this time or later.")
  private @Nullable String from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      description = "Only those sent at this time or sooner.")
  private @Nullable String to;

  @Option(names = "--plugin", paramLabel = "JAR", description = "A jar that the run used.")
  private List<Path> plugins = new ArrayList<>();

  @Mixin private ProgramFlags programs = new ProgramFlags();

  @Override
  public Integer call() {
    MessageFormat chosen = format();
    long fromMs = from == null ? Long.MIN_VALUE : FlagValues.durationMs("--from", from);
    long toMs = to == null ? Times.NEVER : FlagValues.durationMs("--to", to);
    if (toMs < fromMs) {
      throw new BadInput("--to: must not come before --from");
    }
    MessageLog log =
        new MessageLog(
            ResultFolder.open(folder),
            new MessageLog.MessageFilter(id, fromMs, toMs),
            plugins,
            programs.programs());
    PrintWriter err = spec.commandLine().getErr();
    if (!log.caveat().isEmpty()) {
      err.println(log.caveat());
    }
    if (log.print(chosen, spec.commandLine().getOut(), StandardStream::isRead) == 0) {
      err.println(
          "No message"
              + (id == null ? "" : " about it")
              + " was sent"
              + (from == null && to == null ? "." : " in that span."));
    }
    return 0;
  }

  private MessageFormat format() {
    ChoiceKind<MessageFormat> formats = ChoiceKind.among(List.of(MessageFormat.values()));
    int index = formats.words().indexOf(format.toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw new BadInput(
          "--format: unknown value '" + format + "'; " + Spelling.hint(format, formats.words()));
    }
    return formats.values().get(index);
  }
}
