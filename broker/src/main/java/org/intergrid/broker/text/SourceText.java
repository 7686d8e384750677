package org.intergrid.broker.text;

import org.intergrid.protocol.BadInput;
import org.intergrid.text.TextFiles;

/**
 * A user's file, decoded, with no byte order mark and with plain line feeds.
 *
 * @param file its name in messages
 */
public record SourceText(String file, String text) {
  /** The largest description that is read. */
  public static final int MAX_BYTES = 8 << 20;

  public SourceText {
    if (text.length() > MAX_BYTES) {
      throw tooLarge(file);
    }
    text = text.replace("\r\n", "\n").replace('\r', '\n');
    text = text.startsWith("\ufeff") ? text.substring(1) : text;
  }

  /** Decodes a file, and refuses one that is too large or is not text. */
  public static SourceText of(String file, byte[] bytes) {
    if (bytes.length > MAX_BYTES) {
      throw tooLarge(file);
    }
    String text = TextFiles.decode(bytes);
    if (text.indexOf('\0') >= 0) {
      throw new BadInput(file, 0, "this is not a text file; if it is compressed, unpack it first");
    }
    return new SourceText(file, text);
  }

  private static BadInput tooLarge(String file) {
    return new BadInput(file, 0, "a description may have at most 8 MiB; split the file");
  }

  /** An error at a line, to be thrown. */
  public BadInput error(int line, String problem) {
    return new BadInput(file, line, problem);
  }
}
