package org.intergrid.cluster.journal;

import java.sql.Connection;
import java.time.Duration;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.RandomAccessStore;

/**
 * Keeps the embedded journal's file near the size of its data.
 *
 * <p>H2 appends a chunk for each commit, and reuses its room only once all its pages are stale and
 * 45 s have passed. The thread that would rewrite sparse chunks does not run with {@code
 * WRITE_DELAY=0}, and would leave some behind: see {@link EmbeddedCompactor}.
 */
final class EmbeddedUpkeep {
  static final Duration PERIOD = Duration.ofSeconds(1);

  /** H2 waits so that the system has written what replaces a chunk. Each round here forces that. */
  private static final Duration REUSE_AFTER = PERIOD.multipliedBy(2);

  private static final int STEPS_PER_ROUND = 16;
  private static final int FILE_FILL_PERCENT = 35;
  private static final int MOVED_BYTES_PER_ROUND = 16 << 20;
  static final long SMALL_FILE_BYTES = 8 << 20;

  private final MVStore store;
  private final EmbeddedCompactor compactor;
  private long syncedVersion;

  /** The connection must be to the file, and not to the server. */
  EmbeddedUpkeep(Connection owner) {
    store =
        ((SessionLocal) ((JdbcConnection) owner).getSession())
            .getDatabase()
            .getStore()
            .getMvStore();
    store.setRetentionTime((int) REUSE_AFTER.toMillis());
    compactor = new EmbeddedCompactor(store);
  }

  void tend() {
    // Most of a newer chunk's pages are about to be replaced anyway.
    long settledVersion = syncedVersion;
    long version = store.getCurrentVersion();
    if (version != syncedVersion) {
      store.sync();
      syncedVersion = version;
    }
    RandomAccessStore file = (RandomAccessStore) store.getFileStore();
    // A backup turns the reuse of space off while it copies the file.
    if (file.size() > SMALL_FILE_BYTES && file.isSpaceReused()) {
      compactor.writeOffLeaks();
      compact(settledVersion);
      // This moves chunks from the file's end into its gaps, and then cuts it shorter.
      file.compactMoveChunks(FILE_FILL_PERCENT, MOVED_BYTES_PER_ROUND, store);
      compactor.cutFreeEnd();
    }
  }

  /** Holding a version keeps the emptied chunks whole until the copies are on the disk. */
  private void compact(long newestVersion) {
    MVStore.TxCounter held = store.registerVersionUsage();
    try {
      int steps = 0;
      while (steps < STEPS_PER_ROUND && compactor.step(newestVersion)) {
        steps++;
      }
      if (steps > 0) {
        store.sync();
      }
    } finally {
      store.deregisterVersionUsage(held);
    }
  }
}
