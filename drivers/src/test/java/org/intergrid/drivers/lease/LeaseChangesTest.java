package org.intergrid.drivers.lease;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.intergrid.protocol.wire.SlotType;
import org.intergrid.protocol.wire.StartMachines;
import org.intergrid.protocol.wire.UpdateMachines;
import org.intergrid.testing.Await;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A lease of four slots, until time 100, changes. The test is its provider. */
@Timeout(60)
class LeaseChangesTest implements MachineProvider {
  @TempDir Path folder;
  private final List<String> calls = new ArrayList<>();
  private int refusals;
  private LeaseChanges changes;

  @BeforeEach
  void open() throws IOException {
    StartMachines request = StartMachines.newBuilder().setId("a").setSlots(4).setEndMs(100).build();
    changes = new LeaseChanges(new LeaseFolder(folder, request), this);
  }

  private void update(int slots, long endMs) throws IOException {
    changes.note(UpdateMachines.newBuilder().setSlots(slots).setEndMs(endMs).build());
    changes.follow(List.of());
  }

  @Test
  void eachChangeIsFollowedOnceAndAgainAfterAdoption() throws IOException {
    update(4, 0);
    update(3, 0);
    update(3, 90);
    update(3, 200);
    update(4, 150);
    assertThat(calls).containsExactly("shrink 3", "extend 90", "extend 200");

    calls.clear();
    open();
    changes.follow(List.of());
    assertThat(calls).containsExactly("shrink 3", "extend 200");
  }

  @Test
  void aRefusedShrinkIsTriedAgainAndHoldsUpNoExtension() throws Exception {
    refusals = 1;
    update(2, 200);
    Await.until(
        "it has tried again",
        () -> {
          changes.follow(List.of());
          return calls.size() >= 3;
        });

    assertThat(calls).containsExactly("shrink 2", "extend 200", "shrink 2");
  }

  @Override
  public void shrink(LeaseFolder lease, int slots) throws IOException {
    calls.add("shrink " + slots);
    if (refusals-- > 0) {
      throw new IOException("not now");
    }
  }

  @Override
  public void extend(LeaseFolder lease, long endMs) {
    calls.add("extend " + endMs);
  }

  @Override
  public int slots(int inUse, SlotType type) {
    return 4;
  }

  @Override
  public String survey(SlotType type) {
    return "";
  }

  @Override
  public void start(LeaseFolder lease) {}

  @Override
  public Optional<String> loss(LeaseFolder lease) {
    return Optional.empty();
  }

  @Override
  public String expose(LeaseFolder lease, int machine, int port) {
    return "";
  }

  @Override
  public void stop(LeaseFolder lease) {}
}
