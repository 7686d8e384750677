package org.intergrid.protocol.rules;

import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;

/** What a site and its gateway must work out alike from an assertion. */
public final class Assertions {
  private Assertions() {}

  /** An assertion is renewed when half of its horizon has passed. */
  public static long renewalMs(Assertion assertion) {
    return assertion.getEndMs() - (assertion.getEndMs() - assertion.getStartMs()) / 2;
  }

  /** How long an image takes to reach a site. A bandwidth of zero is unlimited. */
  public static long fetchMs(long imageBytes, long bytesPerSecond) {
    return bytesPerSecond == 0
        ? 0
        : (long) Math.min(Times.LONGEST, Math.ceil(1000.0 * imageBytes / bytesPerSecond));
  }
}
