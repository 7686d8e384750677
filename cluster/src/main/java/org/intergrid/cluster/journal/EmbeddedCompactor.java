package org.intergrid.cluster.journal;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static org.intergrid.cluster.journal.EmbeddedChunks.bytes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.h2.mvstore.Chunk;
import org.h2.mvstore.CursorPos;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.Page;
import org.intergrid.cluster.journal.EmbeddedChunks.LivePage;
import org.jspecify.annotations.Nullable;

/**
 * Empties the sparse chunks of H2's file, so that their room is reused. One live page keeps a whole
 * chunk, and {@link MVStore#compact} of H2 2.5.252 leaves two kinds behind for ever:
 *
 * <ul>
 *   <li>Leaked pages. When a committed deletion empties one of a node's last two children, {@code
 *       CommitDecisionMaker} puts a copy of the other in the node's place, and does not report the
 *       original as removed. Trimming and retention delete runs of keys, and so do this often.
 *   <li>Inner nodes whose first key has been deleted. H2 moves a page by storing that key again.
 * </ul>
 *
 * <p>This copies each page that is still in its tree. No later version can then refer to the chunk,
 * so whatever H2 goes on counting there has leaked, and is written off.
 */
final class EmbeddedCompactor {
  /** Commits wait for a step, and the chunk that it writes has to fit into a gap. */
  private static final long BYTES_PER_STEP = 2 << 20;

  /** A step's own chunk may be sparse, so an idle file would never rest without a threshold. */
  private static final long LEAST_GAIN_BYTES = 1 << 20;

  private static final long NEVER = Long.MAX_VALUE;

  private final MVStore store;
  private final EmbeddedChunks chunks;

  /** The version after which nothing refers to a chunk, or NEVER if a page had to stay. */
  private final Map<Chunk<?>, Long> emptiedAt = new HashMap<>();

  private EmbeddedCensus census = new EmbeddedCensus(0, List.of());
  private long nextCensusAtWrittenBytes;

  EmbeddedCompactor(MVStore store) {
    this.store = store;
    chunks = new EmbeddedChunks(store);
  }

  /**
   * Counts again once as much has been written as the file holds. That keeps both the cost of
   * counting and the unseen leaks in proportion. The caller must hold the version.
   */
  void takeCensusIfDue(long version) {
    long writtenBytes = chunks.writtenBytes();
    if (writtenBytes >= nextCensusAtWrittenBytes) {
      census = new EmbeddedCensus(version, List.copyOf(chunks.openMaps().values()));
      nextCensusAtWrittenBytes = writtenBytes + store.getFileStore().size();
    }
  }

  /** Empties the sparsest of the chunks up to a version. Returns false if too few are sparse. */
  boolean step(long newestVersion) {
    List<Chunk<?>> sparse = new ArrayList<>();
    store.executeFilestoreOperation(
        () -> {
          sparse.addAll(sparseChunks(newestVersion));
          if (!sparse.isEmpty()) {
            empty(sparse);
          }
        });
    return !sparse.isEmpty();
  }

  private List<Chunk<?>> sparseChunks(long newestVersion) {
    List<Chunk<?>> sparse =
        chunks.all().stream()
            .filter(chunk -> chunk.version <= newestVersion)
            .filter(chunk -> census.liveBytes(chunk) < bytes(chunk) / 2)
            .filter(chunk -> !emptiedAt.containsKey(chunk) && EmbeddedChunks.isRewritable(chunk))
            .sorted(comparingDouble(chunk -> census.liveBytes(chunk) / (double) bytes(chunk)))
            .toList();
    long gainBytes = sparse.stream().mapToLong(each -> bytes(each) - census.liveBytes(each)).sum();
    if (gainBytes < LEAST_GAIN_BYTES) {
      return List.of();
    }
    int count = 0;
    for (long toCopy = 0; count < sparse.size() && toCopy < BYTES_PER_STEP; count++) {
      toCopy += census.liveBytes(sparse.get(count));
    }
    return sparse.subList(0, count);
  }

  private void empty(List<Chunk<?>> sparse) {
    List<LivePage> pages = new ArrayList<>();
    sparse.forEach(chunk -> pages.addAll(chunks.livePages(chunk)));
    // Moving a leaf moves the nodes above it too.
    pages.sort(comparing(page -> !EmbeddedChunks.isLeaf(page.position())));
    Map<Integer, MVMap<?, ?>> maps = chunks.openMaps();
    for (LivePage page : pages) {
      // A move can cause a commit, and that can free a chunk.
      if (EmbeddedChunks.isLive(page.chunk()) && !move(maps.get(page.mapId()), page)) {
        emptiedAt.put(page.chunk(), NEVER);
      }
    }
    sparse.forEach(chunk -> emptiedAt.putIfAbsent(chunk, store.getCurrentVersion()));
    chunks.commit();
  }

  /** Returns whether the stored page is now certain to be out of its tree. */
  private static <K, V> boolean move(@Nullable MVMap<K, V> map, LivePage page) {
    if (map == null) {
      return false;
    }
    Page<K, V> stored = EmbeddedChunks.read(map, page);
    if (stored.getKeyCount() == 0) {
      return false;
    }
    map.operate(stored.getKey(0), null, new CopyPathThrough<>(page.position()));
    return true;
  }

  /**
   * Frees the emptied chunks that H2 still takes to be live. A statement reports a page just after
   * removing it, and none may be reported twice, so this waits for those that were running.
   */
  void writeOffLeaks() {
    store.executeFilestoreOperation(
        () -> {
          emptiedAt.keySet().removeIf(chunk -> !EmbeddedChunks.isLive(chunk));
          long oldest = chunks.oldestVersionInUse();
          List<Chunk<?>> leaked =
              emptiedAt.keySet().stream()
                  .filter(chunk -> emptiedAt.getOrDefault(chunk, NEVER) < oldest)
                  .toList();
          if (!leaked.isEmpty()) {
            chunks.commit();
            leaked.stream().filter(EmbeddedChunks::isLive).forEach(this::writeOff);
            chunks.commit();
          }
        });
  }

  private void writeOff(Chunk<?> chunk) {
    emptiedAt.remove(chunk);
    for (LivePage page : chunks.livePages(chunk)) {
      store
          .getFileStore()
          .accountForRemovedPage(page.position(), store.getCurrentVersion(), false, page.number());
    }
  }

  /** H2 frees dead chunks and cuts off its free end as it next writes, which may be much later. */
  void freeUnusedRoom() {
    store.executeFilestoreOperation(
        () -> {
          store.getFileStore().dropUnusedChunks();
          long usedBytes = chunks.all().stream().mapToLong(EmbeddedChunks::end).max().orElse(0);
          if (usedBytes < store.getFileStore().size() * 9 / 10) {
            chunks.commit();
          }
        });
  }

  /** Replaces the path to a key with an equal one, if it leads through a given stored page. */
  private static final class CopyPathThrough<V> extends MVMap.DecisionMaker<V> {
    private final long position;

    CopyPathThrough(long position) {
      this.position = position;
    }

    @Override
    public <K> CursorPos<K, V> decide(CursorPos<K, V> leaf, K key, V value) {
      for (CursorPos<K, V> step = leaf; step != null; step = step.parent) {
        if (step.page.getPos() == position) {
          return new CursorPos<>(leaf.page.copy(), 0, leaf.parent);
        }
      }
      return leaf;
    }

    @Override
    public MVMap.Decision decide(V stored, V given) {
      throw new UnsupportedOperationException("this decides by pages");
    }
  }
}
