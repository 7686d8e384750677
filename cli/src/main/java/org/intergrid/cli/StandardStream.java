package org.intergrid.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Standard output or error. A reader that has seen enough, as {@code head} has, is no failure. */
final class StandardStream extends OutputStream {
  private static volatile boolean abandoned;

  private final OutputStream out;
  private boolean unread;

  private StandardStream(OutputStream out) {
    this.out = out;
  }

  /** False once a reader has gone, so that a long listing can stop. */
  static boolean isRead() {
    return !abandoned;
  }

  /** In UTF-8, whatever the locale. */
  static PrintStream utf8(FileDescriptor stream) {
    return new PrintStream(
        new StandardStream(new FileOutputStream(stream)), true, StandardCharsets.UTF_8);
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      if (!unread) {
        out.write(bytes, offset, length);
      }
    } catch (IOException e) {
      unread = "Broken pipe".equals(e.getMessage());
      if (!unread) {
        throw e;
      }
      abandoned = true;
    }
  }
}
