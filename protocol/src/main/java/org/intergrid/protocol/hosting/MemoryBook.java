package org.intergrid.protocol.hosting;

import java.util.NavigableMap;
import java.util.TreeMap;
import org.intergrid.protocol.wire.MemoryWritten;

/** One policy's memory: the latest write to each key. Only events change it. */
final class MemoryBook {
  final NavigableMap<String, MemoryWritten> entries = new TreeMap<>();
  private long bytes;

  void apply(MemoryWritten written) {
    bytes = bytesAfter(written);
    if (isRemoval(written)) {
      entries.remove(written.getKey());
    } else {
      entries.put(written.getKey(), written);
    }
  }

  long bytesAfter(MemoryWritten written) {
    MemoryWritten old = entries.get(written.getKey());
    return bytes + bytesOf(written) - (old == null ? 0 : bytesOf(old));
  }

  static boolean isRemoval(MemoryWritten written) {
    return written.getValueCase() == MemoryWritten.ValueCase.VALUE_NOT_SET;
  }

  private static long bytesOf(MemoryWritten written) {
    return isRemoval(written) ? 0 : written.getKeyBytes().size() + valueBytes(written);
  }

  static long valueBytes(MemoryWritten written) {
    return written.hasText()
        ? written.getTextBytes().size()
        : (long) Long.BYTES * (written.hasNumbers() ? written.getNumbers().getValuesCount() : 1);
  }
}
