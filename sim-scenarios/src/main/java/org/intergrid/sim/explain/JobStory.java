package org.intergrid.sim.explain;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.sim.results.Figures;

/** The lines of one job's story, and the ids that it goes by on the way. */
final class JobStory {
  final String job;

  /** Its demands, exchanges and permissions. Most events name only one of those. */
  final Set<String> aliases = new HashSet<>();

  private final List<Line> lines = new ArrayList<>();
  private long nowMs;
  private Address speaker = Address.WORKLOAD;

  private record Line(long atMs, Address speaker, String text, String topic, int times) {}

  JobStory(String job) {
    this.job = job;
  }

  void at(long atMs, Address source) {
    nowMs = atMs;
    speaker = source;
  }

  long nowMs() {
    return nowMs;
  }

  boolean isAbout(String id) {
    return job.equals(id) || aliases.contains(id);
  }

  /** Whether this is the job. If so, the other id is known as its own from now on. */
  boolean adopts(String jobId, String alias) {
    boolean own = job.equals(jobId);
    if (own) {
      aliases.add(alias);
    }
    return own;
  }

  void say(String text) {
    lines.add(new Line(nowMs, speaker, text, "", 1));
  }

  /** For what may happen hundreds of times in a row. Only the latest is kept, with a count. */
  void update(String topic, String text) {
    int times = 1;
    if (!lines.isEmpty() && lines.get(lines.size() - 1).topic.equals(topic)) {
      times += lines.remove(lines.size() - 1).times;
    }
    lines.add(new Line(nowMs, speaker, text, topic, times));
  }

  String text() {
    int timeWidth = 0;
    int speakerWidth = 0;
    for (Line line : lines) {
      timeWidth = Math.max(timeWidth, time(line.atMs).length());
      speakerWidth = Math.max(speakerWidth, name(line.speaker).length());
    }
    StringBuilder text = new StringBuilder();
    for (Line line : lines) {
      String layout = "%" + timeWidth + "s  %-" + speakerWidth + "s  %s";
      text.append(
          Figures.printable(layout.formatted(time(line.atMs), name(line.speaker), line.text)));
      text.append(line.times > 1 ? " (the last of " + line.times + " such)\n" : "\n");
    }
    return text.toString();
  }

  private static String name(Address address) {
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
