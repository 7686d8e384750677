package org.intergrid.cluster.node;

import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;

/** What a launcher tells its user of something that was thrown on a node. */
public final class FailureText {
  private FailureText() {}

  /**
   * A failure that explains itself gives its message. Any other follows the preface, with its
   * class.
   */
  public static String of(String preface, Throwable thrown) {
    return thrown instanceof BadInput || thrown instanceof CouldNotFinish
        ? String.valueOf(thrown.getMessage())
        : preface + thrown;
  }
}
