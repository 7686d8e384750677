package org.intergrid.protocol.policy;

import java.util.List;

/**
 * What one policy of one component remembers. Each write that changes something is an event, so the
 * memory survives recovery and rollback. It belongs to the policy's kind and name, and so outlasts
 * a change of parameters.
 *
 * <p>To go over a limit, or to read a value as another type, stops the run.
 */
public interface Memory {
  int MAX_KEYS = 10_000;
  int MAX_KEY_BYTES = 4 * 1024;
  int MAX_VALUE_BYTES = 8 * 1024;

  /** For all keys and values together. Text counts as UTF-8, and a number as eight bytes. */
  int MAX_BYTES = 1024 * 1024;

  boolean has(String key);

  /** The keys that begin with a prefix, in order. */
  List<String> keys(String prefix);

  long getLong(String key, long fallback);

  double getDouble(String key, double fallback);

  String getText(String key, String fallback);

  /** A series of numbers, which is empty if there is none. */
  List<Double> getNumbers(String key);

  void putLong(String key, long value);

  void putDouble(String key, double value);

  void putText(String key, String value);

  void putNumbers(String key, List<Double> values);

  void remove(String key);
}
