package org.intergrid.gateway.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.PermissionRequest;
import org.junit.jupiter.api.Test;

class SlotChargesTest {
  private static final int SLOTS = 100;
  private static final int TIMES = 12;

  private record Held(PermissionRequest request, int start, int end, int slots, boolean granted) {}

  /** The plain version: each demand takes the most that one move, or all its permissions, need. */
  private static int taken(List<Held> held, String demand, int at) {
    Map<Integer, Integer> byMove = new HashMap<>();
    int granted = 0;
    for (Held each : held) {
      if (each.request.getDemand().getId().equals(demand) && each.start <= at && at < each.end) {
        byMove.merge(each.request.getDemand().getMove(), each.slots, Integer::sum);
        granted += each.granted ? each.slots : 0;
      }
    }
    return Math.max(granted, byMove.values().stream().mapToInt(slots -> slots).max().orElse(0));
  }

  @Test
  void anAccountAlwaysLacksWhatEachDemandNeedsAtTheMost() {
    Random random = new Random(12);
    SlotProfile account = new SlotProfile(SLOTS);
    SlotCharges charges = new SlotCharges();
    List<Held> held = new ArrayList<>();
    for (int step = 0; step < 3000; step++) {
      if (held.size() > random.nextInt(10)) {
        charges.giveBack(held.remove(random.nextInt(held.size())).request);
      } else {
        Demand.Builder demand =
            Demand.newBuilder().setId(random.nextBoolean() ? "p" : "q").setMove(random.nextInt(3));
        int start = random.nextInt(TIMES - 1);
        Held added =
            new Held(
                PermissionRequest.newBuilder().setDemand(demand).build(),
                start,
                start + 1 + random.nextInt(TIMES - 1 - start),
                1 + random.nextInt(5),
                random.nextInt(3) == 0);
        charges.take(added.request, account, added.start, added.end, added.slots, added.granted);
        held.add(added);
      }
      SlotProfile forP =
          charges.availableTo(Demand.newBuilder().setId("p").setMove(9).build(), account);
      for (int at = 0; at < TIMES; at++) {
        assertThat(account.at(at)).isEqualTo(SLOTS - taken(held, "p", at) - taken(held, "q", at));
        assertThat(forP.at(at)).isEqualTo(SLOTS - taken(held, "q", at));
      }
    }
  }
}
