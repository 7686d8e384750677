package org.intergrid.sim.workload.log;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the comments of a log say of its system. A figure that they do not give is zero. */
public final class LogHeader {
  private static final Pattern ENTRY =
      Pattern.compile("[;#\\s]*+([A-Za-z]++)\\s*+:\\s*+(\\d{1,12})(?!\\d)\\s*+(.*)");
  private static final Pattern SIZES = Pattern.compile("\\(([\\d ,+]{1,1000})\\).*");

  private final Partitions partitions;
  private final Partitions queues;
  private long processors;
  private long nodes;
  private long declaredPartitions;
  private long startMs;
  private List<String> partitionSizes = List.of();

  LogHeader(Partitions partitions, Partitions queues) {
    this.queues = queues;
    this.partitions = partitions;
  }

  void read(String comment) {
    Matcher entry = ENTRY.matcher(comment);
    if (!entry.matches()) {
      return;
    }
    long value = Long.parseLong(entry.group(2));
    String rest = entry.group(3).strip();
    switch (entry.group(1).toLowerCase(Locale.ROOT)) {
      case "maxprocs" -> {
        processors = value;
        partitionSizes = sizes(rest);
      }
      case "maxnodes" -> nodes = value;
      case "maxpartitions" -> declaredPartitions = value;
      case "unixstarttime" -> startMs = value * 1000;
      case "partition" -> {
        // Some headers describe a partition at length, where most just name it.
        if (!rest.isEmpty() && rest.length() <= TraceLimits.PARTITION_NAME_CHARS) {
          partitions.name(Long.toString(value), rest);
        }
      }
      case "queue" -> {
        if (!rest.isEmpty() && rest.length() <= TraceLimits.PARTITION_NAME_CHARS) {
          queues.name(Long.toString(value), rest);
        }
      }
      default -> {}
    }
  }

  /** The format lets the partitions' sizes follow the total, in brackets. */
  private static List<String> sizes(String rest) {
    Matcher sizes = SIZES.matcher(rest);
    return sizes.matches()
        ? Arrays.stream(sizes.group(1).split("\\D+")).filter(s -> s.matches("\\d{1,9}")).toList()
        : List.of();
  }

  void setSlots(long slots) {
    processors = slots;
  }

  public long slots() {
    return processors > 0 ? processors : nodes;
  }

  public long slots(Partition partition) {
    int number = partition.key.matches("\\d{1,9}") ? Integer.parseInt(partition.key) : 0;
    return partitionSizes.size() == declaredPartitions && number > 0 && number <= declaredPartitions
        ? Long.parseLong(partitionSizes.get(number - 1))
        : 0;
  }

  public long declaredPartitions() {
    return declaredPartitions;
  }

  /** The Unix time that relative submit times count from. */
  public long startMs() {
    return startMs;
  }
}
