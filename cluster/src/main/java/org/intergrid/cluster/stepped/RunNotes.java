package org.intergrid.cluster.stepped;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.wire.RunNote;
import org.intergrid.cluster.wire.RunPulse;
import org.intergrid.protocol.CouldNotFinish;

/**
 * What a launcher leaves in the journal for a later one that resumes the run, and for hosts that
 * join.
 */
record RunNotes(Journal journal) {
  private static final int PIECE_BYTES = 8 << 20;

  Optional<RunNote> find(String id) {
    return read(new RunKeys(id).note(), RunNote.parser());
  }

  Optional<RunNote> latest() {
    return journal.note(RunKeys.LATEST).flatMap(id -> find(new String(id, StandardCharsets.UTF_8)));
  }

  void save(RunNote run) {
    journal.putNote(new RunKeys(run.getId()).note(), run.toByteArray());
    journal.putNote(RunKeys.LATEST, run.getId().getBytes(StandardCharsets.UTF_8));
  }

  /** Erases all of a run, and of those that it repeated. */
  void erase(RunNote run) {
    run.getRepeatedIdsList().forEach(id -> journal.erase(new RunKeys(id).prefix()));
    journal.erase(new RunKeys(run.getId()).prefix());
  }

  Optional<RunPulse> heartbeatAt(Endpoint seed) {
    return read(RunKeys.atNode(seed.toString()), RunPulse.parser());
  }

  void saveHeartbeat(RunPulse heartbeat) {
    journal.putNote(RunKeys.atNode(heartbeat.getSeeds(0)), heartbeat.toByteArray());
  }

  /** Returns the number of pieces. */
  int saveBundle(String id, byte[] bundle) {
    int pieces = 0;
    for (long from = 0; from < bundle.length; from += PIECE_BYTES) {
      int to = (int) Math.min(bundle.length, from + PIECE_BYTES);
      journal.putNote(new RunKeys(id).bundle(pieces++), Arrays.copyOfRange(bundle, (int) from, to));
    }
    return pieces;
  }

  byte[] bundle(RunNote run) {
    ByteArrayOutputStream bundle = new ByteArrayOutputStream();
    for (int piece = 0; piece < run.getBundlePieces(); piece++) {
      bundle.writeBytes(journal.note(new RunKeys(run.getId()).bundle(piece)).orElseThrow());
    }
    return bundle.toByteArray();
  }

  private <T> Optional<T> read(String key, Parser<T> parser) {
    Optional<byte[]> body = journal.note(key);
    try {
      return body.isEmpty() ? Optional.empty() : Optional.of(parser.parseFrom(body.get()));
    } catch (InvalidProtocolBufferException e) {
      throw new CouldNotFinish(journal + ": the journal is damaged, at " + key, e);
    }
  }
}
