package org.intergrid.protocol.hosting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.policy.Memory;
import org.intergrid.protocol.wire.MemoryWritten;
import org.intergrid.protocol.wire.PolicyState;
import org.junit.jupiter.api.Test;

class JournalledMemoryTest {
  private final PolicyBook book = new PolicyBook(List::of);
  private final List<MemoryWritten> events = new ArrayList<>();
  private final Memory memory = memoryOf("one", book);

  private Memory memoryOf(String policy, PolicyBook in) {
    return new JournalledMemory(
        policy,
        in.memory(policy),
        event -> {
          events.add(event);
          in.apply(event, 0);
        },
        CouldNotFinish::new);
  }

  @Test
  void everyTypeComesBackFromASnapshotsBytes() {
    memory.putLong("a/long", Long.MIN_VALUE);
    memory.putDouble("a/double", -0.0);
    memory.putText("b", "d\u00e9j\u00e0 \ud83d\ude00");
    memory.putNumbers("c", List.of(1.5, Double.NaN));
    memory.putLong("zero", 0);
    memory.putLong("gone", 1);
    memory.remove("gone");
    PolicyBook restored = new PolicyBook(List::of);
    restored.restore((PolicyState) Wire.unpack(Wire.pack(book.snapshot().orElseThrow())));
    Memory again = memoryOf("one", restored);

    assertThat(again.keys("")).containsExactly("a/double", "a/long", "b", "c", "zero");
    assertThat(again.keys("a/")).hasSize(2);
    assertThat(again.getLong("a/long", 1)).isEqualTo(Long.MIN_VALUE);
    assertThat(1 / again.getDouble("a/double", 1)).isNegative();
    assertThat(again.getText("b", "")).isEqualTo("d\u00e9j\u00e0 \ud83d\ude00");
    assertThat(again.getNumbers("c")).containsExactly(1.5, Double.NaN);
    assertThat(again.getLong("gone", 9)).isEqualTo(9);
    assertThat(memoryOf("another", restored).keys("")).isEmpty();
  }

  @Test
  void whatChangesNothingRecordsNothing() {
    memory.remove("absent");
    assertThat(book.snapshot()).isEmpty();
    memory.putDouble("x", 2);
    memory.putDouble("x", 2);

    assertThat(events).hasSize(1);
  }

  @Test
  void aMistakeStopsTheRunWithItsCause() {
    memory.putLong("n", 1);

    assertThatThrownBy(() -> memory.getText("n", ""))
        .isInstanceOf(CouldNotFinish.class)
        .hasMessageContaining("as text, but wrote it as a long");
    assertThatThrownBy(() -> memory.putText("t", "\ud83d")).hasMessageContaining("surrogate");
    assertThatThrownBy(() -> memory.putLong("k".repeat(4097), 1))
        .hasMessageContaining("4,096 bytes in a key");
    assertThatThrownBy(() -> memory.putNumbers("v", Collections.nCopies(1025, 1.0)))
        .hasMessageContaining("8,192 bytes in a value");
    assertThat(events).hasSize(1);
  }

  @Test
  void aFullMemoryTakesChangesButNoNewKey() {
    for (int key = 0; key < Memory.MAX_KEYS; key++) {
      memory.putLong("k" + key, key);
    }
    memory.putLong("k1", -1);

    assertThatThrownBy(() -> memory.putLong("more", 1)).hasMessageContaining("10,000 keys");
  }

  @Test
  void removingAKeyMakesRoom() {
    String text = "x".repeat(8188);
    for (int key = 1000; key < 1128; key++) {
      memory.putText(Integer.toString(key), text);
    }

    assertThatThrownBy(() -> memory.putLong("more", 1))
        .hasMessageContaining("1,048,576 bytes in all");
    memory.remove("1000");
    memory.putText("more", text);
    assertThat(memory.keys("")).hasSize(128);
  }
}
