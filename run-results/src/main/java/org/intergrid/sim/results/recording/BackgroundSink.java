package org.intergrid.sim.results.recording;

import com.google.protobuf.AbstractMessage;
import com.google.protobuf.Message;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.LockSupport;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.CouldNotFinish;
import org.jspecify.annotations.Nullable;

/** Passes events, in order and in batches, to a sink on a thread of its own. */
final class BackgroundSink implements EventSink, AutoCloseable {
  // A batch is small enough that its events are still in the cache when they are read, and are
  // collected before they reach the old generation.
  private static final int BATCH_SIZE = 4096;
  private static final int BATCHES_AHEAD = 8;

  /** So many events, with all that they refer to, fit in the nearest caches. */
  private static final int READ_AHEAD = 128;

  private static final long NAP_NS = 4_000_000;
  private static final int MOST_NAPS = 4;

  private final BlockingQueue<Batch> queue = new ArrayBlockingQueue<>(BATCHES_AHEAD);
  private final EventSink sink;
  private final ReadAhead readAhead = new ReadAhead();
  private final Thread thread;
  private Batch filling = new Batch();
  private volatile @Nullable Throwable failure;

  private static final class Batch {
    final long[] timesMs = new long[BATCH_SIZE];
    final Address[] sources = new Address[BATCH_SIZE];

    // To store an event in an array of any other type would read it, and it may have left the
    // cache.
    final Object[] events = new Object[BATCH_SIZE];
    int size;
  }

  /** The thread does some other work first, while the run is still starting. */
  BackgroundSink(Runnable first, EventSink sink) {
    this.sink = sink;
    thread = new Thread(() -> work(first), "intergrid-recorder");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void accept(long atMs, Address source, Message event) {
    Batch batch = filling;
    batch.timesMs[batch.size] = atMs;
    batch.sources[batch.size] = source;
    batch.events[batch.size] = event;
    if (++batch.size == BATCH_SIZE) {
      handOver();
      rethrow();
    }
  }

  private void handOver() {
    try {
      queue.put(filling);
      filling = new Batch();
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  // A batch that is not full is the last. After a failure batches are still taken, so that the
  // other thread never blocks.
  private void work(Runnable first) {
    attempt(first);
    try {
      for (boolean more = true; more; ) {
        Batch batch = nextBatch();
        attempt(() -> deliver(batch));
        more = batch.size == BATCH_SIZE;
      }
    } catch (InterruptedException e) {
      failure = interrupted(e);
    }
  }

  /** To wake this thread costs the other one a system call, so it naps before it waits for that. */
  private Batch nextBatch() throws InterruptedException {
    for (int naps = 0; naps < MOST_NAPS && queue.isEmpty(); naps++) {
      LockSupport.parkNanos(NAP_NS);
    }
    return queue.take();
  }

  private void attempt(Runnable task) {
    try {
      if (failure == null) {
        task.run();
      }
    } catch (RuntimeException | Error e) {
      failure = e;
    }
  }

  private void deliver(Batch batch) {
    for (int from = 0; from < batch.size; from += READ_AHEAD) {
      int to = Math.min(batch.size, from + READ_AHEAD);
      readAhead.fetch(batch.sources, batch.events, from, to);
      for (int i = from; i < to; i++) {
        // A cast to an interface would search the supertypes of each event.
        sink.accept(batch.timesMs[i], batch.sources[i], (AbstractMessage) batch.events[i]);
      }
    }
  }

  /** Waits until the sink has had every event, and throws whatever it threw. */
  void finish() {
    handOver();
    LockSupport.unpark(thread);
    join();
    rethrow();
  }

  private void rethrow() {
    Throwable thrown = failure;
    if (thrown instanceof Error error) {
      throw error;
    } else if (thrown instanceof RuntimeException exception) {
      throw exception;
    }
  }

  @Override
  public void close() {
    thread.interrupt();
    join();
  }

  private void join() {
    try {
      thread.join();
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  private static CouldNotFinish interrupted(InterruptedException e) {
    Thread.currentThread().interrupt();
    return new CouldNotFinish("the run was interrupted", e);
  }
}
