package org.intergrid.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * Turns the bytes of users' files into text. Scenarios, logs and job files all come through here.
 *
 * <p>The charset detectors of ICU, Tika, chardet4j and juniversalchardet misread files that the
 * manual promises to read. They guess from the frequencies of letters near the start. These files
 * hold few accents, and a log, which is streamed, may have its first one on any line. The promised
 * encodings can be told apart by their structure alone.
 */
public final class TextFiles {
  private TextFiles() {}

  /** Decodes UTF-16, UTF-32, UTF-8 or else Windows-1252. A byte-order mark may remain. */
  public static String decode(byte[] bytes) {
    Charset wide = wideCharset(bytes);
    return wide == null ? decodeNarrow(bytes, 0, bytes.length) : new String(bytes, wide);
  }

  /** Decodes part of a file whose charset is not wide: as UTF-8 if it can, else as Windows-1252. */
  public static String decodeNarrow(byte[] bytes, int from, int to) {
    String text = new String(bytes, from, to - from, UTF_8);
    // Only text with a replacement character can have been invalid, and it may hold a real one.
    boolean valid =
        text.indexOf('\uFFFD') < 0
            || ByteBuffer.wrap(bytes, from, to - from).equals(UTF_8.encode(text));
    return valid ? text : new String(bytes, from, to - from, Charset.forName("windows-1252"));
  }

  /**
   * The charset of a file that starts with these bytes, or null if ASCII takes one byte in it.
   * Without a byte-order mark, UTF-16 shows in the zero half of its first character.
   */
  public static @Nullable Charset wideCharset(byte[] start) {
    if (start.length < Integer.BYTES) {
      return null;
    }
    int first = ByteBuffer.wrap(start).getInt();
    if (first == 0xFFFE0000 || first == 0x0000FEFF) {
      return Charset.forName("UTF-32");
    }
    if (first >>> 16 == 0xFFFE || (start[0] != 0 && start[1] == 0)) {
      return UTF_16LE;
    }
    return first >>> 16 == 0xFEFF || (start[0] == 0 && start[1] != 0) ? UTF_16BE : null;
  }
}
