package org.intergrid.cluster.stepped;

import com.google.protobuf.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Function;
import org.intergrid.engine.Engine;
import org.intergrid.engine.EventSink;
import org.intergrid.engine.Model;
import org.intergrid.protocol.Address;
import org.jspecify.annotations.Nullable;

/** Takes a journal's events, and runs a model in this process to see whether it decides alike. */
final class Rehearsal implements EventSink {
  /** What a component decided, and when. */
  record TimedDecision(long atMs, Address source, Message what) {}

  private final Function<Message, Optional<Message>> decisionIn;
  private final Deque<TimedDecision> rehearsed = new ArrayDeque<>();
  private final Engine engine;
  private @Nullable TimedDecision difference;

  Rehearsal(Model model, Function<Message, Optional<Message>> decisionIn) {
    this.decisionIn = decisionIn;
    engine =
        new Engine(
            model,
            (atMs, source, event) ->
                decisionIn
                    .apply(event)
                    .ifPresent(what -> rehearsed.add(new TimedDecision(atMs, source, what))));
  }

  @Override
  public void accept(long atMs, Address source, Message event) {
    if (difference != null) {
      return;
    }
    Optional<Message> what = decisionIn.apply(event);
    // The model is run at every event, to find what it decides while the journal decides nothing.
    boolean more = true;
    while (more && rehearsed.isEmpty() && engine.nextMs() <= atMs) {
      more = engine.step();
    }
    TimedDecision next = rehearsed.peek();
    if (next != null && next.atMs < atMs) {
      difference = next;
    } else if (what.isPresent()) {
      TimedDecision stored = new TimedDecision(atMs, source, what.get());
      if (!stored.equals(rehearsed.poll())) {
        difference = stored;
      }
    }
  }

  /** The first decision that only the journal has, or only the model made. */
  Optional<TimedDecision> difference() {
    return Optional.ofNullable(difference);
  }
}
