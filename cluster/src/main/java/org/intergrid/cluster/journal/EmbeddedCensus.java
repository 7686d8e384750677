package org.intergrid.cluster.journal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.h2.mvstore.Chunk;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.Page;

/**
 * How much of each chunk H2's trees refer to. H2's own count includes leaked pages, and one large
 * row among them makes a useless chunk look full. Taking this reads inner nodes, but no leaves.
 */
final class EmbeddedCensus {
  private final long version;

  /** By the chunk's id, in the classes of size by which H2 counts pages. */
  private final Map<Integer, Long> referenced = new HashMap<>();

  /** The caller must hold the version, so that no chunk is freed meanwhile. */
  EmbeddedCensus(long version, List<MVMap<?, ?>> maps) {
    this.version = version;
    maps.forEach(map -> visit(map.getRoot().root));
  }

  private void visit(Page<?, ?> page) {
    count(page.getPos());
    for (int child = 0; child < page.getRawChildPageCount(); child++) {
      long position = page.getChildPagePos(child);
      if (DataUtils.isPageSaved(position) && EmbeddedChunks.isLeaf(position)) {
        count(position);
      } else {
        visit(page.getChildPage(child));
      }
    }
  }

  private void count(long position) {
    if (DataUtils.isPageSaved(position)) {
      long length = DataUtils.getPageMaxLength(position);
      referenced.merge(DataUtils.getPageChunkId(position), length, Long::sum);
    }
  }

  /** An estimate of the bytes in a chunk that are still needed. */
  long liveBytes(Chunk<?> chunk) {
    long live =
        chunk.version < version
            ? Math.min(chunk.maxLenLive, referenced.getOrDefault(chunk.id, 0L))
            : chunk.maxLenLive;
    return EmbeddedChunks.bytes(chunk) * live / Math.max(1, chunk.maxLen);
  }
}
