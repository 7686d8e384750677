package org.intergrid.cluster.journal;

import java.sql.Connection;
import java.time.Duration;
import java.util.Arrays;
import org.h2.command.CommandInterface;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.RandomAccessStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the embedded journal's file near the size of its data.
 *
 * <p>H2 appends a chunk for each commit, and reuses its room only once all its pages are stale and
 * 45 s have passed. The thread that would rewrite sparse chunks does not run with {@code
 * WRITE_DELAY=0}, and would leave some behind: see {@link EmbeddedCompactor}.
 */
final class EmbeddedUpkeep {
  static final Duration PERIOD = Duration.ofSeconds(1);

  /** A file up to this size is left as it is. */
  static final long SMALL_FILE_BYTES = 8 << 20;

  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedUpkeep.class);

  /** H2 waits so that the system has written what replaces a chunk. Each round here forces that. */
  private static final Duration REUSE_AFTER = PERIOD.multipliedBy(2);

  private static final int STEPS_PER_ROUND = 16;
  private static final int MOVED_BYTES_PER_ROUND = 16 << 20;

  // Commits wait while chunks are moved, and a busy journal soon fills its gaps anyway.
  private static final int BUSY_COMMITS_PER_ROUND = 30;
  private static final int BUSY_FILL_PERCENT = 35;
  private static final int QUIET_FILL_PERCENT = 75;

  private final org.h2.engine.Database database;
  private final MVStore store;
  private final RandomAccessStore file;
  private final EmbeddedCompactor compactor;
  private long syncedVersion;

  // Some gaps cannot be closed, so moving stops when it has long left the file's size as it was.
  private long notedSizeBytes;
  private long bytesLeftToMove;

  /** The connection must be to the file, and not to the server. */
  EmbeddedUpkeep(Connection owner) {
    database = ((SessionLocal) ((JdbcConnection) owner).getSession()).getDatabase();
    store = database.getStore().getMvStore();
    store.setRetentionTime((int) REUSE_AFTER.toMillis());
    file = (RandomAccessStore) store.getFileStore();
    compactor = new EmbeddedCompactor(store);
  }

  /** Runs one round. A failure must not end the rounds, or the file would grow unnoticed. */
  void tend() {
    try {
      round();
    } catch (RuntimeException e) {
      // If the database itself has failed, those who write to it report that.
      if (store.getPanicException() == null) {
        LOG.warn("The embedded journal's file could not be compacted", e);
      }
    }
  }

  private void round() {
    long lastRoundVersion = syncedVersion;
    syncedVersion = store.getCurrentVersion();
    long commits = syncedVersion - lastRoundVersion;
    if (commits > 0) {
      store.sync();
    }
    if (file.size() > SMALL_FILE_BYTES && !isBackingUp()) {
      compactor.writeOffLeaks();
      // Most of a newer chunk's pages are about to be replaced anyway.
      emptySparseChunks(lastRoundVersion);
      compactor.freeUnusedRoom();
      closeGaps(commits < BUSY_COMMITS_PER_ROUND ? QUIET_FILL_PERCENT : BUSY_FILL_PERCENT);
    }
  }

  /** Holding a version keeps the emptied chunks whole until the copies are on the disk. */
  private void emptySparseChunks(long newestVersion) {
    MVStore.TxCounter held = store.registerVersionUsage();
    try {
      compactor.takeCensusIfDue(held.version);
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

  /** Moves chunks towards the file's start, and cuts it shorter, if it is at most so full. */
  private void closeGaps(int fillPercent) {
    boolean gappy = file.getFillRate() <= fillPercent;
    if (!gappy || Math.abs(file.size() - notedSizeBytes) > notedSizeBytes / 10) {
      notedSizeBytes = file.size();
      bytesLeftToMove = 2 * notedSizeBytes + 4L * MOVED_BYTES_PER_ROUND;
    }
    if (gappy && bytesLeftToMove > 0) {
      bytesLeftToMove -= MOVED_BYTES_PER_ROUND;
      // A backup would miss a chunk that moved to a part of the file that it had copied. It begins
      // with a flush, which needs this monitor, so one that is not seen here waits for the move.
      synchronized (database) {
        if (!isBackingUp()) {
          file.compactMoveChunks(fillPercent, MOVED_BYTES_PER_ROUND, store);
        }
      }
    }
  }

  /**
   * H2 turns the reuse of space off for a backup, but only some time after its opening flush. This
   * takes the database's monitor, so the caller must not hold the store's lock.
   */
  private boolean isBackingUp() {
    return Arrays.stream(database.getSessions(false))
        .map(SessionLocal::getCurrentCommand)
        .anyMatch(
            command -> command != null && command.getCommandType() == CommandInterface.BACKUP);
  }
}
