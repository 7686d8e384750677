package org.intergrid.sim.workload.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.intergrid.protocol.BadInput;
import org.intergrid.text.TextFiles;

/** A log's lines, one at a time, as a range of bytes. LF, CRLF and CR all end a line. */
public final class Lines {
  private static final int PREVIEW_LINES = 30;
  private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#(N/A|[A-Z/0]+[!?])");

  private static final Pattern JSON_OPENING =
      Pattern.compile("(\u00ef\u00bb\u00bf)?\\s*+\\{\\s*+\"");

  private final String name;
  private final LogFile file;
  private byte[] bytes = new byte[1 << 16];
  private int start;
  private int end;
  private int unread;
  private int filled;
  private long number;
  private boolean afterReturn;
  private boolean held;

  public Lines(String name, LogFile file) {
    this.name = name;
    this.file = file;
  }

  /** Moves to the next line that is not blank, and says whether there is one. */
  public boolean next() throws IOException {
    if (held) {
      held = false;
      return true;
    }
    while (advance()) {
      // Joined files carry a byte-order mark at every seam.
      while (end - start >= 3
          && bytes[start] == (byte) 0xEF
          && bytes[start + 1] == (byte) 0xBB
          && bytes[start + 2] == (byte) 0xBF) {
        start += 3;
      }
      if (first() != -1) {
        return true;
      }
    }
    return false;
  }

  /** Before any line is read: whether the text begins as a JSON object does. */
  public boolean isJson() throws IOException {
    fill();
    return JSON_OPENING
        .matcher(new String(bytes, 0, Math.min(filled, 1 << 10), ISO_8859_1))
        .lookingAt();
  }

  /** Before any line is read: the whole text, for a format whose lines may be of any length. */
  public InputStream whole() {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        return unread < filled || fill() ? bytes[unread++] & 0xFF : -1;
      }

      @Override
      public int read(byte[] into, int from, int length) throws IOException {
        if (unread == filled && !fill()) {
          return -1;
        }
        int count = Math.min(length, filled - unread);
        System.arraycopy(bytes, unread, into, from, count);
        unread += count;
        return count;
      }
    };
  }

  /** Makes the next call of {@link #next} stay on this line. */
  public void hold() {
    held = true;
  }

  private boolean advance() throws IOException {
    if (afterReturn && (unread < filled || fill()) && bytes[unread] == '\n') {
      unread++;
    }
    int length = 0;
    boolean ended;
    do {
      int at = unread + length;
      while (at < filled && bytes[at] != '\n' && bytes[at] != '\r') {
        at++;
      }
      length = at - unread;
      ended = at < filled;
      if (length > TraceLimits.LINE_BYTES) {
        throw new BadInput(
            name, number + 1, "the line is over 1 MiB long, which is the limit; is this a log?");
      }
    } while (!ended && fill());
    start = unread;
    end = start + length;
    unread = ended ? end + 1 : end;
    afterReturn = ended && bytes[end] == '\r';
    number++;
    return ended || length > 0;
  }

  /** Reads more, keeping what is unread. */
  private boolean fill() throws IOException {
    System.arraycopy(bytes, unread, bytes, 0, filled - unread);
    filled -= unread;
    unread = 0;
    if (filled == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * filled);
    }
    int count = file.read(bytes, filled, bytes.length - filled);
    filled += count;
    return count > 0;
  }

  /** This line and a few after it, none of them blank. The last may be cut short. */
  public List<String> preview() throws IOException {
    int length = end - start;
    int toUnread = unread - start;
    unread = start;
    fill();
    start = 0;
    end = length;
    unread = toUnread;
    return text(0, Math.max(end, Math.min(filled, 1 << 14)))
        .lines()
        .filter(line -> !line.isBlank())
        .limit(PREVIEW_LINES)
        .toList();
  }

  /** The first byte that is not blank, or -1. */
  public int first() {
    for (int i = start; i < end; i++) {
      if (!isBlank(bytes[i])) {
        return bytes[i] & 0xFF;
      }
    }
    return -1;
  }

  public boolean isComment() {
    int first = first();
    return first == ';' || (first == '#' && !SPREADSHEET_ERROR.matcher(text()).lookingAt());
  }

  /** Space, tab, form feed, and the end-of-file mark of DOS. */
  static boolean isBlank(byte value) {
    return value == ' ' || value == '\t' || value == '\f' || value == 0x1A;
  }

  public long number() {
    return number;
  }

  byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public String text() {
    return text(start, end);
  }

  /** Part of the line. Accents come out composed, so that a name has one spelling. */
  public String text(int from, int to) {
    String text = TextFiles.decodeNarrow(bytes, from, to);
    return text.length() == to - from ? text : Normalizer.normalize(text, Normalizer.Form.NFC);
  }
}
