package org.intergrid.cluster.stepped;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.wire.RunNote;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.BadInput;

/**
 * Lets this version finish a run that another began. Going on from that version's snapshots would
 * give results that neither version can repeat. So the run is made again beside the old one, once a
 * rehearsal has shown that it will make the decisions that the journal holds.
 */
record Takeover(Journal journal, RunPlan.Subject subject, VersionChange change) {
  /**
   * The note to go on with. This writes nothing.
   *
   * @throws BadInput if this version decides otherwise
   */
  RunNote successorOf(RunNote run) {
    if (play(run, (atMs, source, event) -> {})) {
      // Its launcher died between the last checkpoint and the note of it.
      return run.toBuilder().setFinished(true).build();
    }
    Rehearsal.TimedDecision closest = null;
    for (List<String> added : change.argumentsToTry(run.getVersion())) {
      List<String> kept = concat(run.getAddedArgumentsList(), added);
      Rehearsal rehearsal =
          new Rehearsal(
              subject.source().open(concat(subject.arguments(), kept)), change::decisionIn);
      play(run, rehearsal);
      Rehearsal.TimedDecision difference = rehearsal.difference().orElse(null);
      if (difference == null) {
        return repetitionOf(run, kept);
      }
      if (closest == null || difference.atMs() > closest.atMs()) {
        closest = difference;
      }
    }
    throw refusal(run, Objects.requireNonNull(closest));
  }

  /** Returns whether the journal holds the run to its end. */
  private boolean play(RunNote run, EventSink sink) {
    Playback playback = new Playback(journal, run, sink);
    playback.catchUp();
    return playback.ended();
  }

  private RunNote repetitionOf(RunNote run, List<String> addedArguments) {
    RunNote.Builder again =
        RunNote.newBuilder()
            .setId(UUID.randomUUID().toString())
            .setVersion(subject.version())
            .addAllFingerprint(run.getFingerprintList())
            .setLocalNodes(run.getLocalNodes())
            .addAllRepeatedIds(run.getRepeatedIdsList())
            .addRepeatedIds(run.getId())
            .addAllAddedArguments(addedArguments);
    subject.addresses().forEach(address -> again.addAddresses(address.toString()));
    return again.build();
  }

  private BadInput refusal(RunNote run, Rehearsal.TimedDecision difference) {
    return new BadInput(
        journal.toString(),
        0,
        ("cannot resume: %s began this run, and this version, %s, decides otherwise, first at %s"
                + " after %s s. The journal is as it was: resume it with %s, or start again with"
                + " another --out and no --resume")
            .formatted(
                run.getVersion(),
                subject.version(),
                difference.source(),
                BigDecimal.valueOf(difference.atMs(), 3).stripTrailingZeros().toPlainString(),
                run.getVersion()));
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
