package org.intergrid.sim.explain;

import com.google.protobuf.Message;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.intergrid.engine.Engine;
import org.intergrid.engine.EventSink;
import org.intergrid.engine.Model;
import org.intergrid.engine.network.Passage;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.files.ResultFolder;
import org.intergrid.sim.results.files.StoredProvenance;
import org.intergrid.sim.scenario.EarlierVersions;
import org.intergrid.sim.scenario.Simulation;
import org.intergrid.sim.scenario.WholeRun;
import org.intergrid.sim.scenario.messages.JobTopic;
import org.intergrid.sim.scenario.messages.MessageKind;
import org.intergrid.sim.scenario.messages.MessageSubjects;
import org.intergrid.sim.scenario.programs.PolicyProgram;
import org.intergrid.sim.scenario.programs.ProgramScope;
import org.jspecify.annotations.Nullable;

/**
 * The messages of a finished run. A result folder holds none, so the run is repeated, and each
 * job's end is held against its stored row on the way.
 */
public final class MessageLog {
  private static final int TURNS_BETWEEN_FLUSHES = 4096;

  /** How the rows are written. */
  public enum MessageFormat {
    TEXT,
    JSONL,
    MERMAID
  }

  /**
   * Which transmissions are wanted.
   *
   * @param id a job or request, or null for all
   * @param toMs the last time of sending, which like the first is included
   */
  public record MessageFilter(@Nullable String id, long fromMs, long toMs) {}

  private final ResultFolder results;
  private final MessageFilter filter;
  private final @Nullable String job;
  private final StoredEnds stored;
  private final Simulation simulation;
  private String caveat = "";

  /** Throws {@link BadInput} if the run had no such job, or cannot be made again. */
  public MessageLog(
      ResultFolder results,
      MessageFilter filter,
      List<Path> plugins,
      List<PolicyProgram> programs) {
    this.results = results;
    this.filter = filter;
    job = filter.id() == null ? null : Explanation.of(results, filter.id()).job().getId();
    stored = new StoredEnds(results);
    try {
      simulation =
          results.provenance().version().equals(StoredProvenance.currentVersion())
              ? Rerun.of(results, plugins, programs, List.of())
              : likeOtherVersion(plugins, programs);
    } catch (BadInput e) {
      throw failed(String.valueOf(e.getMessage()));
    }
  }

  /**
   * Another version may have decided otherwise, so nothing is printed before a trial run agrees.
   */
  private Simulation likeOtherVersion(List<Path> plugins, List<PolicyProgram> programs) {
    String version = results.provenance().version();
    String made =
        "it was made by InterGrid %s, and this is %s"
            .formatted(version, StoredProvenance.currentVersion());
    String closest = null;
    for (List<String> settings : EarlierVersions.settingsToTry(version)) {
      Simulation candidate = Rerun.of(results, plugins, programs, settings);
      EndCheck check = new EndCheck();
      repeat(candidate.model(), check, () -> !check.jobEnded);
      if (check.differing == null) {
        caveat =
            Figures.printable(
                "%s: warning: %s. These are the messages by which this version%s comes to the same ends."
                    .formatted(
                        results.path(),
                        made,
                        settings.isEmpty()
                            ? ""
                            : ", with " + String.join(" and ", settings) + ","));
        return candidate;
      }
      closest = closest == null ? check.differing : closest;
    }
    throw new BadInput(made + ", in which " + closest + " ends otherwise");
  }

  /** What a reader should know before trusting the rows, or empty. */
  public String caveat() {
    return caveat;
  }

  /**
   * Prints the rows as the run gives them, and returns how many there were.
   *
   * @param read says whether anybody still reads them
   * @throws BadInput as soon as the repeat departs from the stored results
   */
  public long print(MessageFormat format, PrintWriter out, BooleanSupplier read) {
    MessagePrinter printer =
        switch (format) {
          case TEXT -> new TextPrinter(out, simulation.model().addresses(), job == null);
          case JSONL -> new JsonLinesPrinter(out);
          case MERMAID -> new MermaidPrinter(out, job == null);
        };
    RowPicker picker = new RowPicker(printer);
    WholeRun model = simulation.observed(picker);
    picker.topic = job == null ? null : model.topic(job);
    EndCheck check = new EndCheck();
    try {
      repeat(
          model,
          check,
          () ->
              ++picker.turns % TURNS_BETWEEN_FLUSHES != 0
                  || (!out.checkError() && read.getAsBoolean()));
    } finally {
      printer.flush();
    }
    // Once the one job has ended, another version need agree no further.
    if (check.differing != null && (caveat.isEmpty() || !check.jobEnded)) {
      throw failed(check.differing + " ends otherwise than " + ResultFolder.JOBS + " says");
    }
    return picker.rows;
  }

  private void repeat(Model model, EndCheck check, BooleanSupplier goOn) {
    ProgramScope.around(
        () -> {
          Engine engine = new Engine(model, check);
          boolean more = true;
          while (more && check.differing == null && engine.nextMs() <= filter.toMs()) {
            more = engine.step() && goOn.getAsBoolean();
          }
          return engine;
        });
  }

  private BadInput failed(String why) {
    return new BadInput(
        results.path().toString(),
        0,
        Figures.printable("messages come from repeating the run, which failed: " + why));
  }

  private final class EndCheck implements EventSink {
    @Nullable String differing;
    boolean jobEnded;

    @Override
    public void accept(long atMs, Address source, Message event) {
      if (event instanceof JobEnded end && differing == null) {
        if (stored.has(end)) {
          jobEnded |= end.getId().equals(job);
        } else {
          differing = end.getId();
        }
      }
    }
  }

  private final class RowPicker implements Consumer<Passage> {
    private final MessagePrinter printer;
    private final Resends resends = new Resends();
    @Nullable JobTopic topic;
    long turns;
    long rows;

    RowPicker(MessagePrinter printer) {
      this.printer = printer;
    }

    @Override
    public void accept(Passage passage) {
      boolean resend = resends.isResend(passage);
      if (passage.sentMs() < filter.fromMs()) {
        return;
      }
      Message message = passage.message();
      String subject = MessageSubjects.of(message);
      if (topic == null || topic.covers(subject)) {
        rows++;
        printer.print(
            new MessageRow(
                passage,
                MessageKind.of(message),
                subject,
                MessageDetails.of(message),
                resend,
                MessageFate.of(passage)));
      }
    }
  }
}
