package org.intergrid.cluster.journal;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.h2.mvstore.Chunk;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.FileStore;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.Page;

/**
 * H2's books on the chunks of its file. This is the only class that reaches members which H2 does
 * not publish, and it fails to load if one is missing. Chunks change unless the store is locked.
 */
final class EmbeddedChunks {
  /** A page that H2 counts as in use. Its number is its place in its chunk. */
  record LivePage(Chunk<?> chunk, int number, int mapId, long position) {}

  private static final int BLOCK_BYTES = 4096;

  private static final Field CHUNKS = field(FileStore.class, "chunks");
  private static final Field LAYOUT = field(FileStore.class, "layout");
  private static final Field MAPS = field(MVStore.class, "maps");
  private static final Field REMOVED_PAGES = field(Chunk.class, "occupancy");
  private static final Method IS_REWRITABLE = method(Chunk.class, "isRewritable");
  private static final Method CONTENTS = method(FileStore.class, "getToC", Chunk.class);
  private static final Method WRITTEN_BYTES = method(FileStore.class, "getWriteBytes");
  private static final Method READ_PAGE = method(MVMap.class, "readPage", long.class);
  private static final Method OLDEST_VERSION = method(MVStore.class, "getOldestVersionToKeep");
  private static final Method MARK_CHANGED = method(MVStore.class, "markMetaChanged");

  private final MVStore store;

  EmbeddedChunks(MVStore store) {
    this.store = store;
  }

  static long bytes(Chunk<?> chunk) {
    return (long) chunk.len * BLOCK_BYTES;
  }

  /** The offset in the file of the byte after the chunk. */
  static long end(Chunk<?> chunk) {
    return chunk.block * BLOCK_BYTES + bytes(chunk);
  }

  static boolean isLeaf(long position) {
    return DataUtils.getPageType(position) == DataUtils.PAGE_TYPE_LEAF;
  }

  static boolean isLive(Chunk<?> chunk) {
    return chunk.maxLenLive > 0;
  }

  /** False for a chunk that has a page of an open transaction's undo log, among others. */
  static boolean isRewritable(Chunk<?> chunk) {
    return (boolean) call(IS_REWRITABLE, chunk);
  }

  @SuppressWarnings("unchecked")
  Collection<Chunk<?>> all() {
    return ((Map<Integer, Chunk<?>>) get(CHUNKS, store.getFileStore())).values();
  }

  List<LivePage> livePages(Chunk<?> chunk) {
    BitSet removed = (BitSet) get(REMOVED_PAGES, chunk);
    long[] contents = (long[]) call(CONTENTS, store.getFileStore(), chunk);
    List<LivePage> pages = new ArrayList<>();
    for (int i = removed.nextClearBit(0); i < contents.length; i = removed.nextClearBit(i + 1)) {
      long position = DataUtils.composePagePos(chunk.id, contents[i]);
      pages.add(new LivePage(chunk, i, DataUtils.getPageMapId(contents[i]), position));
    }
    return pages;
  }

  /** By their ids. H2 keeps its two maps about the file apart from the others. */
  @SuppressWarnings("unchecked")
  Map<Integer, MVMap<?, ?>> openMaps() {
    Map<Integer, MVMap<?, ?>> maps = new HashMap<>((Map<Integer, MVMap<?, ?>>) get(MAPS, store));
    MVMap<?, ?> layout = (MVMap<?, ?>) get(LAYOUT, store.getFileStore());
    maps.put(layout.getId(), layout);
    maps.put(store.getMetaMap().getId(), store.getMetaMap());
    maps.values().removeIf(MVMap::isClosed);
    return maps;
  }

  @SuppressWarnings("unchecked")
  static <K, V> Page<K, V> read(MVMap<K, V> map, LivePage page) {
    return (Page<K, V>) call(READ_PAGE, map, page.position());
  }

  /** Since the file was opened. */
  long writtenBytes() {
    return (long) call(WRITTEN_BYTES, store.getFileStore());
  }

  /** The version at which the oldest running statement began. */
  long oldestVersionInUse() {
    return (long) call(OLDEST_VERSION, store);
  }

  /** H2 enters removed pages in its books only as it writes a chunk, so this always writes one. */
  void commit() {
    call(MARK_CHANGED, store);
    store.commit();
  }

  private static Field field(Class<?> owner, String name) {
    try {
      return opened(owner.getDeclaredField(name));
    } catch (NoSuchFieldException e) {
      throw anotherH2(e);
    }
  }

  private static Method method(Class<?> owner, String name, Class<?>... parameters) {
    try {
      return opened(owner.getDeclaredMethod(name, parameters));
    } catch (NoSuchMethodException e) {
      throw anotherH2(e);
    }
  }

  private static <T extends AccessibleObject> T opened(T member) {
    member.setAccessible(true);
    return member;
  }

  private static Object get(Field field, Object target) {
    try {
      return field.get(target);
    } catch (IllegalAccessException e) {
      throw anotherH2(e);
    }
  }

  private static Object call(Method method, Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw new IllegalStateException(e.getCause());
    } catch (IllegalAccessException e) {
      throw anotherH2(e);
    }
  }

  private static LinkageError anotherH2(ReflectiveOperationException cause) {
    return new LinkageError("the embedded journal needs the H2 that it was built with", cause);
  }
}
