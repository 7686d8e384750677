package org.intergrid.server;

import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.LoggerFactory;

/** Things that were started one after another, and are stopped in the opposite order. */
final class ShutdownStack implements AutoCloseable {
  private final Deque<AutoCloseable> started = new ArrayDeque<>();

  synchronized <T extends AutoCloseable> T own(T part) {
    started.push(part);
    return part;
  }

  /** A part that fails to stop does not keep the others running. */
  @Override
  public synchronized void close() {
    while (!started.isEmpty()) {
      try {
        started.pop().close();
      } catch (Exception e) {
        LoggerFactory.getLogger(ShutdownStack.class).warn("A part did not stop in good order", e);
      }
    }
  }
}
