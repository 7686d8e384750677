package org.intergrid.drivers.network;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.intergrid.drivers.host.Daemons;

/**
 * Carries frames over a stream, each after its length in four bytes, as QEMU does. Sending never
 * blocks: as in any switch, frames that a slow receiver has no room for are dropped.
 */
final class FramePipe {
  /** The most that QEMU takes. A stream that announces more is closed. */
  static final int MOST_FRAME_BYTES = 69_632;

  private static final int MOST_QUEUED_BYTES = 4 << 20;
  private static final int BOOKKEEPING_BYTES = 64;
  private static final int BUFFER_BYTES = 1 << 16;

  private final DataInputStream in;
  private final DataOutputStream out;
  private final Closeable socket;
  private final BlockingQueue<byte[]> queue = new LinkedBlockingQueue<>();
  private final AtomicInteger queuedBytes = new AtomicInteger();
  private volatile boolean open = true;

  FramePipe(InputStream in, OutputStream out, Closeable socket) {
    this.in = new DataInputStream(new BufferedInputStream(in, BUFFER_BYTES));
    this.out = new DataOutputStream(new BufferedOutputStream(out, BUFFER_BYTES));
    this.socket = socket;
  }

  static Thread inBackground(Runnable task) {
    return Daemons.start("dve-network", task);
  }

  /** Hands over each frame that comes, and returns when the pipe has closed. */
  void run(Consumer<byte[]> receiver) {
    Thread writer = inBackground(this::write);
    try {
      for (int length = in.readInt();
          open && length >= 0 && length <= MOST_FRAME_BYTES;
          length = in.readInt()) {
        byte[] frame = new byte[length];
        in.readFully(frame);
        receiver.accept(frame);
      }
    } catch (IOException ended) {
      // Whoever made the pipe makes another.
    } finally {
      close();
      writer.interrupt();
    }
  }

  private void write() {
    try {
      while (open) {
        byte[] frame = queue.take();
        queuedBytes.addAndGet(-frame.length - BOOKKEEPING_BYTES);
        out.writeInt(frame.length);
        out.write(frame);
        if (queue.isEmpty()) {
          out.flush();
        }
      }
    } catch (IOException | InterruptedException ended) {
      close();
    }
  }

  void send(byte[] frame) {
    if (open && frame.length <= MOST_FRAME_BYTES && queuedBytes.get() < MOST_QUEUED_BYTES) {
      queuedBytes.addAndGet(frame.length + BOOKKEEPING_BYTES);
      queue.add(frame);
    }
  }

  boolean isOpen() {
    return open;
  }

  void close() {
    open = false;
    closeQuietly(socket);
  }

  static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException alreadyBroken) {
      // Nothing more can be done with it.
    }
  }
}
