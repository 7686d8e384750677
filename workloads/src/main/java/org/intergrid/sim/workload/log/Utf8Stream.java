package org.intergrid.sim.workload.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;

/** Characters as UTF-8. */
final class Utf8Stream extends InputStream {
  private final Reader reader;
  private final char[] chars = new char[1 << 13];
  private ByteArrayInputStream encoded = new ByteArrayInputStream(new byte[0]);

  Utf8Stream(Reader reader) {
    this.reader = reader;
  }

  @Override
  public int read() throws IOException {
    refill();
    return encoded.read();
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    refill();
    return encoded.read(into, from, length);
  }

  private void refill() throws IOException {
    int count = encoded.available() > 0 ? 0 : reader.read(chars, 0, chars.length - 1);
    if (count > 0) {
      if (Character.isHighSurrogate(chars[count - 1])) {
        count += Math.max(0, reader.read(chars, count, 1));
      }
      encoded = new ByteArrayInputStream(new String(chars, 0, count).getBytes(UTF_8));
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
