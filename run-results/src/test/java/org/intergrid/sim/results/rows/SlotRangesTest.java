package org.intergrid.sim.results.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SlotRangesTest {
  private static final int SLOTS = 16;
  private static final int SPAN = 300;

  @Test
  void leasesThatFitASiteNeverShareASlot() {
    Random random = new Random(3);
    int[] used = new int[SPAN];
    List<LeaseRow> leases = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      int start = random.nextInt(SPAN - 20);
      int end = start + 1 + random.nextInt(20);
      int slots = 1 + random.nextInt(6);
      if (Arrays.stream(used, start, end).allMatch(count -> count + slots <= SLOTS)) {
        leases.add(new LeaseRow("j" + i, "a/s", slots, start, end, List.of()));
        for (int at = start; at < end; at++) {
          used[at] += slots;
        }
      }
    }
    long[] freeFrom = new long[SLOTS];
    List<LeaseRow> assigned = new ArrayList<>();
    SlotRanges.assign(
        leases,
        (lease, ranges) -> {
          assigned.add(lease);
          assertThat(ranges.stream().mapToLong(r -> r.end() - r.first()).sum())
              .isEqualTo(lease.slots());
          for (SlotRanges.Range range : ranges) {
            for (int slot = (int) range.first(); slot < range.end(); slot++) {
              assertThat(freeFrom[slot]).isLessThanOrEqualTo(lease.startMs());
              freeFrom[slot] = lease.endMs();
            }
          }
        });
    assertThat(assigned).hasSizeGreaterThan(100).containsExactlyInAnyOrderElementsOf(leases);
  }
}
