package org.intergrid.protocol.hosting;

import com.google.protobuf.Message;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.wire.MemoryWritten;
import org.intergrid.protocol.wire.PolicyState;
import org.intergrid.protocol.wire.UsageTracked;
import org.jspecify.annotations.Nullable;

/** What a component keeps for its policies: their memories, and usage. Only events change it. */
public final class PolicyBook {
  private final Map<String, MemoryBook> memories = new TreeMap<>();
  private final Map<Long, UsageBook> usage = new TreeMap<>();
  private final Supplier<List<Work>> counted;

  /**
   * An empty book.
   *
   * @param counted the running work whose end will be told through {@link #changeUsage}. It counts
   *     from the moment at which a policy first asks for usage.
   */
  public PolicyBook(Supplier<List<Work>> counted) {
    this.counted = counted;
  }

  /** Returns whether the event was for this book. */
  public boolean apply(Message event, long atMs) {
    if (event instanceof MemoryWritten written) {
      memory(written.getPolicy()).apply(written);
    } else if (event instanceof UsageTracked tracked) {
      UsageBook book = new UsageBook(tracked.getHalfLifeMs());
      counted.get().forEach(work -> book.change(work.grid(), work.user(), work.slots(), atMs));
      usage.put(tracked.getHalfLifeMs(), book);
    } else {
      return false;
    }
    return true;
  }

  /** Whether any policy has asked for usage. If none has, there is no need to tell of it. */
  public boolean tracksUsage() {
    return !usage.isEmpty();
  }

  /** From now on a user runs on so many slots more, or fewer if the number is negative. */
  public void changeUsage(String grid, String user, int slots, long atMs) {
    for (UsageBook book : usage.values()) {
      book.change(grid, user, slots, atMs);
    }
  }

  /** Counts usage that a component learns of only when it is over. */
  public void chargeUsage(
      String grid, String user, int slots, long startMs, long endMs, long atMs) {
    for (UsageBook book : usage.values()) {
      book.charge(grid, user, slots, startMs, endMs, atMs);
    }
  }

  MemoryBook memory(String policy) {
    return memories.computeIfAbsent(policy, unused -> new MemoryBook());
  }

  @Nullable UsageBook usage(long halfLifeMs) {
    return usage.get(halfLifeMs);
  }

  int halfLives() {
    return usage.size();
  }

  /** Empty if no policy has used the book, so that it takes no room in a snapshot. */
  public Optional<PolicyState> snapshot() {
    PolicyState.Builder state = PolicyState.newBuilder();
    memories.values().forEach(memory -> state.addAllMemory(memory.entries.values()));
    usage.values().forEach(book -> state.addUsage(book.snapshot()));
    return state.getMemoryCount() + state.getUsageCount() == 0
        ? Optional.empty()
        : Optional.of(state.build());
  }

  public void restore(PolicyState state) {
    state.getMemoryList().forEach(written -> memory(written.getPolicy()).apply(written));
    state.getUsageList().forEach(saved -> usage.put(saved.getHalfLifeMs(), UsageBook.of(saved)));
  }
}
