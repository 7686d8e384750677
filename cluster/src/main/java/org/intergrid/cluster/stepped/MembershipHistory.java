package org.intergrid.cluster.stepped;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.intergrid.cluster.wire.MembersSeen;
import org.intergrid.cluster.wire.NodeCount;
import org.jspecify.annotations.Nullable;

/** Which nodes came and went, from the {@link StepCoordinator}'s events. */
final class MembershipHistory {
  private final List<MemberRecord> history = new ArrayList<>();
  private final Map<String, MemberRecord> present = new HashMap<>();
  private long launch;

  private static final class MemberRecord {
    final String address;
    final Instant joined;
    int components;
    long remoteMessages;
    @Nullable Instant left;

    MemberRecord(String address, Instant joined) {
      this.address = address;
      this.joined = joined;
    }
  }

  void see(MembersSeen members) {
    Instant now = Instant.ofEpochMilli(members.getUnixMs());
    for (MemberRecord member : List.copyOf(present.values())) {
      // A later launch may put a new node at the same address.
      if (members.getLaunch() != launch || !members.getOldestFirstList().contains(member.address)) {
        member.left = now;
        present.remove(member.address);
      }
    }
    launch = members.getLaunch();
    for (String address : members.getOldestFirstList()) {
      if (!present.containsKey(address)) {
        MemberRecord member = new MemberRecord(address, now);
        present.put(address, member);
        history.add(member);
      }
    }
  }

  void place(List<NodeCount> components) {
    Map<String, Long> counts = byAddress(components);
    present.forEach(
        (address, member) -> member.components = counts.getOrDefault(address, 0L).intValue());
  }

  void countRemoteMessages(List<NodeCount> remoteMessages) {
    Map<String, Long> counts = byAddress(remoteMessages);
    present.forEach((address, member) -> member.remoteMessages += counts.getOrDefault(address, 0L));
  }

  private static Map<String, Long> byAddress(List<NodeCount> counts) {
    return counts.stream()
        .collect(Collectors.toMap(NodeCount::getAddress, NodeCount::getCount, Long::sum));
  }

  List<RunOutcome.NodeSummary> history() {
    return history.stream()
        .map(
            s ->
                new RunOutcome.NodeSummary(
                    s.address, s.components, s.remoteMessages, s.joined, s.left))
        .toList();
  }
}
