package org.intergrid.cluster.stepped;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.intergrid.cluster.journal.Database;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.tls.SecretFiles;
import org.intergrid.cluster.wire.RunNote;
import org.intergrid.cluster.wire.Trait;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.jspecify.annotations.Nullable;

/** Runs a model on a cluster, from the beginning or from where its journal ends. */
public final class ClusterRun {
  private static final long NEARLY_FULL_BYTES = 1 << 20;

  private interface JournalOpener {
    Journal open(@Nullable String url, Path folder);
  }

  private interface JournalWork<T> {
    T on(RunNotes notes) throws IOException;
  }

  private final RunPlan plan;
  private final Path folder;
  private final Path idFile;

  private ClusterRun(RunPlan plan) {
    this.plan = plan;
    folder = plan.out().resolve("journal");
    idFile = folder.resolve("run-id");
  }

  /**
   * Gives the sink the whole run's events, on this thread, just as one process would.
   *
   * @param notices takes a line for the user when something happens to the cluster
   * @throws BadInput if there is nothing to resume, or the journal is another run's
   * @throws CouldNotFinish if the run stopped; it can then be resumed
   */
  public static RunOutcome run(RunPlan plan, EventSink sink, Consumer<String> notices) {
    ClusterRun run = new ClusterRun(plan);
    return run.withJournal(Journal::open, notes -> run.runOn(notes, sink, notices));
  }

  /**
   * Makes the journal's run one that this version can resume, if another began it.
   *
   * @return the arguments to add to the subject's, each time that the run is resumed
   * @throws BadInput if the journal is another run's, or this version would decide otherwise
   */
  public static List<String> takeOver(
      RunPlan plan, VersionChange change, Consumer<String> notices) {
    if (!plan.resume()) {
      return List.of();
    }
    ClusterRun run = new ClusterRun(plan);
    // A refusal sends the user back to the version that began the run, which reads no newer format.
    return run.withJournal(Journal::openUnmigrated, notes -> run.takeOverIn(notes, change, notices))
        .getAddedArgumentsList();
  }

  private <T> T withJournal(JournalOpener opener, JournalWork<T> work) {
    checkPlan();
    try {
      return underLock(opener, work);
    } catch (IOException e) {
      throw blameDisk(new CouldNotFinish(folder + ": could not be written: " + e, e));
    } catch (CouldNotFinish e) {
      throw blameDisk(e);
    }
  }

  private void checkPlan() {
    plan.cluster().settings();
    if (plan.journalUrl() != null) {
      Database.postgres(plan.journalUrl(), System.getenv());
    } else if (plan.cluster().remoteNodes() > 0) {
      throw new BadInput(
          "--remote-nodes: other hosts cannot reach the embedded journal;"
              + " name a PostgreSQL database with --journal");
    } else if (plan.resume() && !Journal.existsIn(folder)) {
      throw new BadInput(
          plan.out().toString(),
          0,
          "there is no journal to resume; give the --out and --journal that the run had");
    }
  }

  // When the disk fills, H2 reports only that the database is closed, so this adds the real cause.
  private CouldNotFinish blameDisk(CouldNotFinish failure) {
    if (Files.exists(plan.out()) && plan.out().toFile().getUsableSpace() < NEARLY_FULL_BYTES) {
      return new CouldNotFinish(
          plan.out() + ": no space is left on its disk\n" + failure.getMessage(), failure);
    }
    return failure;
  }

  private <T> T underLock(JournalOpener opener, JournalWork<T> work) throws IOException {
    SecretFiles.folder(folder);
    try (FileChannel lock =
        FileChannel.open(
            folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      if (lock.tryLock() == null) {
        throw new BadInput(plan.out().toString(), 0, "another run is using this folder");
      }
      if (!plan.resume() && plan.journalUrl() == null) {
        Journal.deleteFrom(folder);
      }
      try (Journal journal = opener.open(plan.journalUrl(), folder)) {
        return work.on(new RunNotes(journal));
      }
    }
  }

  private Optional<RunNote> lastInFolder(RunNotes notes) throws IOException {
    return Files.exists(idFile) ? notes.find(Files.readString(idFile).strip()) : Optional.empty();
  }

  private RunNote toResume(RunNotes notes) throws IOException {
    String place = notes.journal().toString();
    return lastInFolder(notes)
        .or(notes::latest)
        .orElseThrow(() -> new BadInput(place, 0, "the journal holds no run to resume"));
  }

  private void makeCurrent(RunNotes notes, RunNote run) throws IOException {
    notes.save(run);
    Files.writeString(idFile, run.getId() + "\n");
  }

  private RunNote takeOverIn(RunNotes notes, VersionChange change, Consumer<String> notices)
      throws IOException {
    RunNote run = toResume(notes);
    if (run.getFinished() || run.getVersion().equals(plan.subject().version())) {
      return run;
    }
    ResumeCheck.requireSame(run, plan.subject(), notes.journal().toString(), false);
    RunNote successor = new Takeover(notes.journal(), plan.subject(), change).successorOf(run);
    makeCurrent(notes, successor);
    if (!successor.getFinished()) {
      notices.accept(
          "The run was begun by %s. This version makes the same decisions so far, and runs it again from the start."
              .formatted(run.getVersion()));
    }
    return successor;
  }

  private RunOutcome runOn(RunNotes notes, EventSink sink, Consumer<String> notices)
      throws IOException {
    RunNote run;
    if (plan.resume()) {
      run = toResume(notes);
      // A finished run is only read, which every later version can do.
      ResumeCheck.requireSame(run, plan.subject(), notes.journal().toString(), !run.getFinished());
    } else {
      lastInFolder(notes).ifPresent(notes::erase);
      run = newRun();
      makeCurrent(notes, run);
    }
    Playback playback = new Playback(notes.journal(), run, sink);
    playback.catchUp();
    if (!playback.ended()) {
      run = new Launcher(plan, notes, playback, notices).finish(run);
    }
    if (!run.getFinished()) {
      notes.save(run.toBuilder().setFinished(true).build());
    }
    return playback.outcome();
  }

  private RunNote newRun() {
    RunNote.Builder run =
        RunNote.newBuilder()
            .setId(UUID.randomUUID().toString())
            .setVersion(plan.subject().version())
            .setLocalNodes(1);
    plan.subject()
        .fingerprint()
        .forEach(
            (name, value) -> run.addFingerprint(Trait.newBuilder().setName(name).setValue(value)));
    plan.subject().addresses().forEach(address -> run.addAddresses(address.toString()));
    return run.build();
  }
}
