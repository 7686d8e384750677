package org.intergrid.sim.scenario.values;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The keys that one mapping of a scenario may have. Declaring a key on a set is all that it takes
 * to allow it, to suggest it for a misspelling, and to put it in the JSON Schema and the manual.
 *
 * <p>Only the static initialiser of the class that holds a set may declare keys on it. Error
 * messages list the keys in the order of their declarations, then those of included sets, then
 * those of its exclusive groups.
 */
public final class KeySet implements ValueKind<Section> {
  private final String name;
  private final List<KeySet> included;
  private final List<Key<?>> declared = new ArrayList<>();
  private final List<KeySet> exclusiveGroups = new ArrayList<>();
  private final Map<Key<?>, Key<?>> standIns = new LinkedHashMap<>();
  private volatile @Nullable List<String> keyNames;

  /**
   * A set with no keys of its own yet.
   *
   * @param name what the JSON Schema and the manual's table markers call it
   * @param included sets whose keys it has too
   */
  public KeySet(String name, KeySet... included) {
    this.name = name;
    this.included = List.of(included);
  }

  /** Declares a key that must be given. */
  public <T> Key<T> required(String key, ValueKind<T> kind, String meaning) {
    return add(new Key<>(key, kind, new Key.Required(), meaning));
  }

  /** Declares a key with a default, which is written as a user would write it. */
  public <T> Key<T> withDefault(String key, ValueKind<T> kind, String value, String meaning) {
    return add(new Key<>(key, kind, new Key.DefaultValue(value), meaning));
  }

  /** Declares a key that has no effect when it is left out. */
  public <T> Key<T> optional(String key, ValueKind<T> kind, String meaning) {
    return optional(key, kind, "", meaning);
  }

  /** Declares a key whose default is no fixed value, so that the manual gives it in words. */
  public <T> Key<T> optional(String key, ValueKind<T> kind, String leftOut, String meaning) {
    return add(new Key<>(key, kind, new Key.Unset(leftOut), meaning));
  }

  /** Declares a key with which a required one may be left out. */
  public <T> Key<T> inPlaceOf(Key<?> required, String key, ValueKind<T> kind, String meaning) {
    Key<T> standIn = optional(key, kind, meaning);
    standIns.put(required, standIn);
    return standIn;
  }

  /** The key of this set with which a required one may be left out, if there is one. */
  public @Nullable Key<?> standInFor(Key<?> required) {
    return standIns.get(required);
  }

  /** Declares the key that names a policy of this kind. */
  public Key<NamedPolicy> policy(PolicyKind<?> kind, String meaning) {
    return withDefault(kind.key(), kind, kind.fallback(), meaning);
  }

  /** Declares another set's key here too, with a meaning that suits this mapping. */
  public <T> Key<T> share(Key<T> key, String meaning) {
    return add(new Key<>(key.name(), key.kind(), key.leftOut(), meaning));
  }

  /**
   * A group within this set, of which a mapping has exactly one key. It starts with these keys, and
   * more may be declared on it. {@link Section#oneOf} tells which one is given.
   */
  public KeySet exactlyOne(Key<?>... keys) {
    KeySet group = new KeySet(name);
    Collections.addAll(group.declared, keys);
    exclusiveGroups.add(group);
    return group;
  }

  private <T> Key<T> add(Key<T> key) {
    declared.add(key);
    return key;
  }

  public String name() {
    return name;
  }

  public List<KeySet> included() {
    return included;
  }

  /** The groups that {@link #exactlyOne} has made of this set, but not of the included ones. */
  public List<KeySet> exclusiveGroups() {
    return Collections.unmodifiableList(exclusiveGroups);
  }

  /** All its keys. Of several with one name, the first stands for them all. */
  public List<Key<?>> keys() {
    Map<String, Key<?>> all = new LinkedHashMap<>();
    collect(all, true);
    return List.copyOf(all.values());
  }

  /** Its keys without those of the included sets. */
  public List<Key<?>> ownKeys() {
    Map<String, Key<?>> own = new LinkedHashMap<>();
    collect(own, false);
    return List.copyOf(own.values());
  }

  /** The names of all its keys. */
  public List<String> keyNames() {
    List<String> names = keyNames;
    if (names == null) {
      Map<String, Key<?>> all = new LinkedHashMap<>();
      collect(all, true);
      names = List.copyOf(all.keySet());
      keyNames = names;
    }
    return names;
  }

  private void collect(Map<String, Key<?>> found, boolean withIncluded) {
    for (Key<?> key : declared) {
      found.putIfAbsent(key.name(), key);
    }

    if (withIncluded) {
      for (KeySet other : included) {
        other.collect(found, true);
      }
    }
    for (KeySet group : exclusiveGroups) {
      group.collect(found, false);
    }
  }

  /** This set, and every set that one of its keys takes, at any depth. */
  public Set<KeySet> withNestedSets() {
    Set<KeySet> found = new LinkedHashSet<>();
    collectNested(found);
    return found;
  }

  private void collectNested(Set<KeySet> found) {
    if (found.add(this)) {
      for (Key<?> key : keys()) {
        KeySet nested = key.kind().nestedKeys();
        if (nested != null) {
          nested.collectNested(found);
        }
      }
    }
  }

  @Override
  public KeySet nestedKeys() {
    return this;
  }

  @Override
  public Section read(Field field) {
    return field.openSection().allowing(keyNames());
  }

  @Override
  public String toString() {
    return name;
  }
}
