package org.intergrid.sim.workload.log;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.intergrid.protocol.CouldNotFinish;

/**
 * Zeroed memory: from the heap up to an allowance, and after that from mapped temporary files. A
 * mapping outlives its file's name and descriptor, so nothing stays open or is left behind.
 */
public final class Arena {
  private static final int REGION_BYTES = 16 << 20;

  private long heapBytesLeft;
  private LongBuffer region = LongBuffer.allocate(0);

  public Arena(long heapBytes) {
    heapBytesLeft = heapBytes;
  }

  /** For tables that are dropped as soon as one question is answered. */
  public static Arena scratch() {
    return new Arena(16 << 20);
  }

  synchronized LongBuffer allocate(int longs) {
    long bytes = (long) longs * Long.BYTES;
    if (bytes <= heapBytesLeft) {
      heapBytesLeft -= bytes;
      return LongBuffer.allocate(longs);
    }
    if (region.remaining() < longs) {
      region = mapRegion();
    }
    LongBuffer slice = region.slice(region.position(), longs);
    region.position(region.position() + longs);
    return slice;
  }

  private static LongBuffer mapRegion() {
    try (FileChannel file =
        FileChannel.open(
            Files.createTempFile("intergrid-", ".jobs"), READ, WRITE, DELETE_ON_CLOSE)) {
      // The file is filled first. On a full disk a write throws, where using a sparse mapping would
      // crash the JVM.
      ByteBuffer zeros = ByteBuffer.allocate(1 << 16);
      while (file.position() < REGION_BYTES) {
        file.write(zeros.clear());
      }
      return file.map(FileChannel.MapMode.READ_WRITE, 0, REGION_BYTES)
          .order(ByteOrder.nativeOrder())
          .asLongBuffer();
    } catch (IOException e) {
      throw new CouldNotFinish(
          "cannot keep a long log's jobs in "
              + System.getProperty("java.io.tmpdir")
              + ": "
              + e.getMessage()
              + "; free some space, or name another folder with JAVA_OPTS=-Djava.io.tmpdir=DIR",
          e);
    }
  }
}
