package org.intergrid.sim.explain;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.results.Outcomes;
import org.jspecify.annotations.Nullable;

/** The lines of one job's story, and the ids that it goes by on the way. */
final class JobStory {
  final String job;

  /**
   * The ids of the job's demands, exchanges and permissions. Most events name only one of those.
   */
  final Set<String> aliases = new HashSet<>();

  private final List<Line> lines = new ArrayList<>();
  private final LongFunction<String> moments;
  private UnaryOperator<String> rewording = UnaryOperator.identity();
  private UnaryOperator<String> annotation = UnaryOperator.identity();
  private long nowMs;
  private Address component = Address.WORKLOAD;

  /** What may happen to a job hundreds of times in a row. */
  enum Repeatable {
    DEFERRED,
    MOVED,
    NOTICED,
    RESERVED,
    REORDERED,
    EXTENDED
  }

  /** Consecutive lines that have one of these in common are shown as one. */
  private record Topic(Repeatable what, String reason) {}

  private record Line(
      long atMs, Address component, String text, @Nullable Topic topic, int times) {}

  JobStory(String job) {
    this(job, JobStory::time);
  }

  /** Takes how to word a moment, which in a simulation is the time since its start. */
  JobStory(String job, LongFunction<String> moments) {
    this.job = job;
    this.moments = moments;
  }

  String moment(long atMs) {
    return moments.apply(atMs);
  }

  List<StoryLine> lines() {
    return lines.stream()
        .map(line -> new StoryLine(line.atMs, line.component, line.text + repeats(line)))
        .toList();
  }

  private static String repeats(Line line) {
    return line.times > 1 ? " (the last of " + line.times + " such)" : "";
  }

  void at(long atMs, Address source) {
    nowMs = atMs;
    component = source;
  }

  long nowMs() {
    return nowMs;
  }

  boolean isAbout(String id) {
    return job.equals(id) || aliases.contains(id);
  }

  /** Whether the first id is this job's. If so, the second is one of its aliases from now on. */
  boolean addAliasIfOwn(String jobId, String alias) {
    boolean own = job.equals(jobId);
    if (own) {
      aliases.add(alias);
    }
    return own;
  }

  /** From now on, a reason that would mislead about this job is told in other words. */
  void reword(String reason, String better) {
    rewording = text -> text.replace(reason, better);
  }

  /** From now on, each line passes through this as it is told. */
  void annotate(UnaryOperator<String> lines) {
    annotation = lines;
  }

  void say(String text) {
    lines.add(new Line(nowMs, component, annotation.apply(rewording.apply(text)), null, 1));
  }

  void sayEnd(JobEnded end) {
    say("records it as " + Outcomes.word(end.getOutcome()) + because(end.getReason()));
  }

  /** Adds a line, in place of the one before if that told of the same. Repeats are counted. */
  void sayLatest(Repeatable what, String text) {
    sayLatest(what, "", text);
  }

  /** Likewise, but a line with another reason than the one before is kept apart from it. */
  void sayLatest(Repeatable what, String reason, String text) {
    Topic topic = new Topic(what, reason);
    int times = 1;
    if (!lines.isEmpty() && topic.equals(lines.get(lines.size() - 1).topic)) {
      times += lines.remove(lines.size() - 1).times;
    }
    lines.add(new Line(nowMs, component, annotation.apply(rewording.apply(text)), topic, times));
  }

  String text() {
    int timeWidth = 0;
    int componentWidth = 0;
    for (Line line : lines) {
      timeWidth = Math.max(timeWidth, time(line.atMs).length());
      componentWidth = Math.max(componentWidth, name(line.component).length());
    }
    StringBuilder text = new StringBuilder();
    for (Line line : lines) {
      String layout = "%" + timeWidth + "s  %-" + componentWidth + "s  %s";
      text.append(
          Figures.printable(layout.formatted(time(line.atMs), name(line.component), line.text)));
      text.append(repeats(line)).append('\n');
    }
    return text.toString();
  }

  static String name(Address address) {
    return address.role().name().toLowerCase(Locale.ROOT) + " " + address.name();
  }

  static String time(long ms) {
    return ms == Times.NEVER ? "for ever" : Figures.duration(ms);
  }

  static String slots(long count) {
    return count + (count == 1 ? " slot" : " slots");
  }

  static String because(String reason) {
    return reason.isEmpty() ? "" : ": " + reason;
  }

  static String words(Cause cause) {
    return cause.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
