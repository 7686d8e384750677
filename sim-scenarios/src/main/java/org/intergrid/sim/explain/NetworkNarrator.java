package org.intergrid.sim.explain;

import static org.intergrid.sim.explain.JobStory.name;
import static org.intergrid.sim.explain.JobStory.time;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.intergrid.engine.network.Passage;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Frame;
import org.intergrid.sim.scenario.messages.MessageKind;
import org.jspecify.annotations.Nullable;

/**
 * Tells of the job's messages that are lost or late, and knows which of them lie behind a silence.
 */
final class NetworkNarrator {
  private static final int MOST_CAUSES = 3;

  private final JobStory story;

  /** By link and frame number, whoever they are about: a link delivers nothing past a gap. */
  private final Map<List<Address>, NavigableMap<Long, Holdup>> gaps = new HashMap<>();

  /** Those of the job's own messages, in order of sending. */
  private final List<Holdup> own = new ArrayList<>();

  /** By grid, the latest message between its sites and its gateway that concerns no one job. */
  private final Map<String, Holdup> withinGrid = new HashMap<>();

  /** A message that has not arrived when it should have. */
  private static final class Holdup {
    final Passage first;
    final String kind;
    final String cause;
    long arrivalMs;

    /** The earlier message that keeps it from being delivered, if that is all that ails it. */
    @Nullable Holdup ahead;

    Holdup(Passage first, String kind, String cause) {
      this.first = first;
      this.kind = kind;
      this.cause = cause;
      arrivalMs = first.arrivalMs();
    }

    long deliveryMs() {
      return ahead == null ? arrivalMs : ahead.arrivalMs;
    }

    boolean touches(Collection<String> grids) {
      return grids.contains(first.from().grid()) || grids.contains(first.to().grid());
    }

    String text() {
      return "the %s from %s to %s, sent at %s, was %s"
          .formatted(kind, name(first.from()), name(first.to()), time(first.sentMs()), cause);
    }
  }

  NetworkNarrator(JobStory story) {
    this.story = story;
  }

  /**
   * Takes every transmission of the run. The story must stand at its time and sender.
   *
   * @param again whether it is a resend or a copy
   */
  void narrate(Passage passage, MessageKind kind, boolean aboutJob, boolean again) {
    MessageFate fate = MessageFate.of(passage);
    if (kind == MessageKind.ACK || (fate == null && gaps.isEmpty())) {
      return;
    }
    List<Address> link = List.of(passage.from(), passage.to());
    NavigableMap<Long, Holdup> open = gaps.computeIfAbsent(link, unused -> new TreeMap<>());
    open.values().removeIf(holdup -> holdup.arrivalMs <= passage.sentMs());
    long number = passage.payload() instanceof Frame frame ? frame.getNumber() : -1;
    if (again) {
      repeated(open.get(number), passage, aboutJob);
    } else if (fate != null) {
      Holdup holdup = new Holdup(passage, kind.word(), fate.phrase());
      if (number >= 0) {
        open.put(number, holdup);
      }
      if (aboutJob) {
        tell(holdup);
      } else if (!kind.hasSubject()) {
        withinGrid.put(passage.from().grid(), holdup);
      }
    } else if (aboutJob) {
      open.values().stream()
          .filter(gap -> gap.arrivalMs > passage.arrivalMs())
          .max(Comparator.comparingLong(gap -> gap.arrivalMs))
          .ifPresent(
              gap -> {
                Holdup holdup =
                    new Holdup(
                        passage,
                        kind.word(),
                        "held up by an earlier " + gap.kind + ", itself " + gap.cause);
                holdup.ahead = gap;
                tell(holdup);
              });
    }
    if (open.isEmpty()) {
      gaps.remove(link);
    }
  }

  private void repeated(@Nullable Holdup holdup, Passage passage, boolean aboutJob) {
    if (holdup != null && passage.arrivalMs() < holdup.arrivalMs) {
      if (aboutJob && holdup.arrivalMs == Times.NEVER) {
        story.say(
            "%s of its %s to %s gets through, at %s"
                .formatted(
                    passage.copy() ? "a copy" : "a resend",
                    holdup.kind,
                    name(passage.to()),
                    time(passage.arrivalMs())));
      }
      holdup.arrivalMs = passage.arrivalMs();
    }
  }

  private void tell(Holdup holdup) {
    own.add(holdup);
    story.say("its " + holdup.kind + " to " + name(holdup.first.to()) + " is " + holdup.cause);
  }

  /**
   * What kept answers away, or empty if nothing did.
   *
   * @param sinceMs when the wait for them began
   * @param silent the grids that did not answer, or none if that is not known
   */
  String causes(long sinceMs, Collection<String> silent) {
    List<Holdup> during = own.stream().filter(holdup -> holdup.deliveryMs() > sinceMs).toList();
    // The fault may lie beyond a silent lender, in a message between two others.
    during = preferring(during, holdup -> holdup.touches(silent));
    during = preferring(during, holdup -> holdup.deliveryMs() > story.nowMs());
    if (during.isEmpty()) {
      // A gateway that must ask its sites answers only once they have.
      during =
          withinGrid.values().stream()
              .filter(
                  holdup ->
                      holdup.deliveryMs() > sinceMs && (silent.isEmpty() || holdup.touches(silent)))
              .sorted(
                  Comparator.<Holdup>comparingLong(holdup -> holdup.first.sentMs())
                      .thenComparing(Holdup::text))
              .toList();
    }
    Map<String, Holdup> latest = new LinkedHashMap<>();
    for (Holdup holdup : during) {
      // A withdrawal that follows a lost question into the same cut is not why no answer came.
      latest.merge(
          holdup.cause,
          holdup,
          (earlier, later) -> earlier.first.sentMs() >= sinceMs ? earlier : later);
    }
    return latest.values().stream()
            .limit(MOST_CAUSES)
            .map(Holdup::text)
            .collect(Collectors.joining("; "))
        + (latest.size() > MOST_CAUSES ? "; and " + (latest.size() - MOST_CAUSES) + " more" : "");
  }

  private static List<Holdup> preferring(List<Holdup> all, Predicate<Holdup> better) {
    List<Holdup> some = all.stream().filter(better).toList();
    return some.isEmpty() ? all : some;
  }
}
