package org.intergrid.cluster.stepped;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.engine.network.Envelope;
import org.jspecify.annotations.Nullable;

/** One component's handling of one instant. The {@link RunAheadQueue} fills it in. */
final class TakenTurn {
  final int rank;
  final long atMs;
  final List<Message> events = new ArrayList<>();

  /** The messages that will arrive, on this node or on another. */
  final List<Envelope> envelopes = new ArrayList<>();

  /** How many messages it sent, lost ones included. */
  long sent;

  /** What it added to the work left in the whole run. */
  long workChange;

  /** The component's snapshot from just before the turn, if one was taken. */
  @Nullable Message stateBefore;

  boolean undone;

  TakenTurn(int rank, long atMs) {
    this.rank = rank;
    this.atMs = atMs;
  }
}
