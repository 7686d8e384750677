package org.intergrid.sim.audit.tables;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Values by id or name, in no fixed order. Most look-ups of a run find their table gone from the
 * processor's cache. A {@code HashMap} then waits for its array, a node and a key in turn, and has
 * an object for each entry. This table probes two flat arrays, which are fetched together.
 */
public final class StringTable<V> {
  private static final int LEAST_PLACES = 8;
  private static final int VACANT = 0;

  private int[] hashes = new int[LEAST_PLACES];

  /** The key of each place, and then its value. */
  private @Nullable Object[] entries = new Object[2 * LEAST_PLACES];

  private int lastPlace = LEAST_PLACES - 1;
  private int size;

  public boolean isEmpty() {
    return size == 0;
  }

  public int size() {
    return size;
  }

  public @Nullable V get(String key) {
    int place = size == 0 ? -1 : find(key, hash(key));
    return place < 0 ? null : valueAt(place);
  }

  /** Returns the value that the key had. */
  public @Nullable V put(String key, V value) {
    int hash = hash(key);
    int place = find(key, hash);
    if (place < 0) {
      insert(~place, hash, key, value);
      return null;
    }
    V before = valueAt(place);
    entries[2 * place + 1] = value;
    return before;
  }

  /** Returns the value that the key had, and keeps. */
  public @Nullable V putIfAbsent(String key, V value) {
    int hash = hash(key);
    int place = find(key, hash);
    if (place < 0) {
      insert(~place, hash, key, value);
      return null;
    }
    return valueAt(place);
  }

  public V computeIfAbsent(String key, Function<String, V> maker) {
    V value = get(key);
    if (value == null) {
      value = maker.apply(key);
      put(key, value);
    }
    return value;
  }

  /** Returns the value that the key had. */
  public @Nullable V remove(String key) {
    int place = size == 0 ? -1 : find(key, hash(key));
    if (place < 0) {
      return null;
    }
    V before = valueAt(place);
    vacate(place);
    // After a burst, a pass over what is left should not cost what the burst did.
    if (--size < lastPlace / 32) {
      resize((lastPlace + 1) / 4);
    }
    return before;
  }

  /** A copy. */
  public List<String> keys() {
    List<String> keys = new ArrayList<>(size);
    for (int place = 0; place <= lastPlace; place++) {
      if (hashes[place] != VACANT) {
        keys.add((String) entries[2 * place]);
      }
    }
    return keys;
  }

  /** A copy. */
  public List<V> values() {
    List<V> values = new ArrayList<>(size);
    for (int place = 0; place <= lastPlace; place++) {
      if (hashes[place] != VACANT) {
        values.add(valueAt(place));
      }
    }
    return values;
  }

  /** A copy. */
  public Map<String, V> toMap() {
    Map<String, V> map = new HashMap<>();
    for (String key : keys()) {
      map.put(key, valueAt(find(key, hash(key))));
    }
    return map;
  }

  /** Ids often differ by one in their last digit, and the product scatters such neighbours. */
  private static int hash(String key) {
    return key.hashCode() * 0x9E3779B9 | 1;
  }

  /** The place at which the search for a hash begins. Its highest bits are the best mixed. */
  private int home(int hash) {
    return hash >>> Integer.numberOfLeadingZeros(lastPlace);
  }

  /** The key's place, or the complement of the vacant place that it would take. */
  private int find(String key, int hash) {
    int place = home(hash);
    while (hashes[place] != VACANT) {
      if (hashes[place] == hash && key.equals(entries[2 * place])) {
        return place;
      }
      place = (place + 1) & lastPlace;
    }
    return ~place;
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // A place that is taken has a value.
  private V valueAt(int place) {
    return (V) entries[2 * place + 1];
  }

  private void insert(int place, int hash, String key, V value) {
    set(place, hash, key, value);
    if (++size > lastPlace / 2) {
      resize(2 * (lastPlace + 1));
    }
  }

  private void set(int place, int hash, @Nullable Object key, @Nullable Object value) {
    hashes[place] = hash;
    entries[2 * place] = key;
    entries[2 * place + 1] = value;
  }

  /** A search stops at a gap, so the entries that were found by way of this place move back. */
  private void vacate(int place) {
    int gap = place;
    for (int next = (gap + 1) & lastPlace; hashes[next] != VACANT; next = (next + 1) & lastPlace) {
      if (((next - home(hashes[next])) & lastPlace) >= ((next - gap) & lastPlace)) {
        set(gap, hashes[next], entries[2 * next], entries[2 * next + 1]);
        gap = next;
      }
    }
    set(gap, VACANT, null, null);
  }

  private void resize(int places) {
    int[] oldHashes = hashes;
    @Nullable Object[] oldEntries = entries;
    hashes = new int[places];
    entries = new Object[2 * places];
    lastPlace = places - 1;
    for (int old = 0; old < oldHashes.length; old++) {
      if (oldHashes[old] != VACANT) {
        int place = home(oldHashes[old]);
        while (hashes[place] != VACANT) {
          place = (place + 1) & lastPlace;
        }
        set(place, oldHashes[old], oldEntries[2 * old], oldEntries[2 * old + 1]);
      }
    }
  }
}
