package org.intergrid.protocol.hosting;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.policy.Memory;
import org.intergrid.protocol.wire.MemoryWritten;
import org.intergrid.protocol.wire.MemoryWritten.ValueCase;
import org.intergrid.protocol.wire.NumberSeries;
import org.jspecify.annotations.Nullable;

/** A memory that reads from its book, and writes by recording events. It keeps the limits. */
final class JournalledMemory implements Memory {
  private final String policy;
  private final MemoryBook book;
  private final Consumer<MemoryWritten> record;
  private final Function<String, CouldNotFinish> mistake;

  JournalledMemory(
      String policy,
      MemoryBook book,
      Consumer<MemoryWritten> record,
      Function<String, CouldNotFinish> mistake) {
    this.policy = policy;
    this.book = book;
    this.record = record;
    this.mistake = mistake;
  }

  @Override
  public boolean has(String key) {
    return book.entries.containsKey(key);
  }

  @Override
  public List<String> keys(String prefix) {
    return book.entries.tailMap(prefix).keySet().stream()
        .takeWhile(key -> key.startsWith(prefix))
        .toList();
  }

  @Override
  public long getLong(String key, long fallback) {
    MemoryWritten entry = read(key, ValueCase.WHOLE);
    return entry == null ? fallback : entry.getWhole();
  }

  @Override
  public double getDouble(String key, double fallback) {
    MemoryWritten entry = read(key, ValueCase.NUMBER);
    return entry == null ? fallback : entry.getNumber();
  }

  @Override
  public String getText(String key, String fallback) {
    MemoryWritten entry = read(key, ValueCase.TEXT);
    return entry == null ? fallback : entry.getText();
  }

  @Override
  public List<Double> getNumbers(String key) {
    MemoryWritten entry = read(key, ValueCase.NUMBERS);
    return entry == null ? List.of() : entry.getNumbers().getValuesList();
  }

  private @Nullable MemoryWritten read(String key, ValueCase type) {
    MemoryWritten entry = book.entries.get(key);
    if (entry != null && entry.getValueCase() != type) {
      throw mistake.apply(
          "read '%s' from its memory as %s, but wrote it as %s"
              .formatted(key, nameOf(type), nameOf(entry.getValueCase())));
    }
    return entry;
  }

  private static String nameOf(ValueCase type) {
    return switch (type) {
      case WHOLE -> "a long";
      case NUMBER -> "a double";
      case TEXT -> "text";
      default -> "numbers";
    };
  }

  @Override
  public void putLong(String key, long value) {
    write(entry(key).setWhole(value).build());
  }

  @Override
  public void putDouble(String key, double value) {
    write(entry(key).setNumber(value).build());
  }

  @Override
  public void putText(String key, String value) {
    write(entry(key).setText(wellFormed(value)).build());
  }

  @Override
  public void putNumbers(String key, List<Double> values) {
    write(entry(key).setNumbers(NumberSeries.newBuilder().addAllValues(values)).build());
  }

  @Override
  public void remove(String key) {
    if (has(key)) {
      record.accept(entry(key).build());
    }
  }

  private MemoryWritten.Builder entry(String key) {
    return MemoryWritten.newBuilder().setPolicy(policy).setKey(wellFormed(key));
  }

  /** A journal would turn half a surrogate pair into "?", and a recovered run would then differ. */
  private String wellFormed(String text) {
    if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
      throw mistake.apply("wrote text to its memory that has half a surrogate pair");
    }
    return text;
  }

  private void write(MemoryWritten written) {
    MemoryWritten old = book.entries.get(written.getKey());
    if (!written.equals(old)) {
      within(written.getKeyBytes().size(), MAX_KEY_BYTES, "bytes in a key", written);
      within(MemoryBook.valueBytes(written), MAX_VALUE_BYTES, "bytes in a value", written);
      within(book.entries.size() + (old == null ? 1L : 0L), MAX_KEYS, "keys", written);
      within(book.bytesAfter(written), MAX_BYTES, "bytes in all", written);
      record.accept(written);
    }
  }

  private void within(long amount, int limit, String unit, MemoryWritten written) {
    if (amount > limit) {
      throw mistake.apply(
          String.format(
              Locale.ROOT,
              "cannot write '%.60s': its memory holds at most %,d %s",
              written.getKey(),
              limit,
              unit));
    }
  }
}
