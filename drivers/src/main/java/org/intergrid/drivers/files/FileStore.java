package org.intergrid.drivers.files;

import java.io.IOException;
import java.io.InputStream;

/** Holds files by digest, so that their contents stay out of messages and journals. */
public interface FileStore {
  /** A stored file. Its digest is SHA-256, in lower-case hexadecimal. */
  record Stored(String digest, long sizeBytes) {}

  /** The contents passed the limit, and nothing was stored. */
  final class TooLarge extends IOException {
    private static final long serialVersionUID = 1;

    public TooLarge(long maxBytes) {
      super("the file is larger than " + maxBytes + " bytes");
    }
  }

  /** Reads the stream to its end. The file is durable when this returns. */
  Stored put(InputStream contents, long maxBytes) throws IOException;

  /** Throws {@link java.nio.file.NoSuchFileException} if nothing has that digest. */
  InputStream open(String digest) throws IOException;
}
