package org.intergrid.rma.policy;

import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.units.Quantities;

/** Publishes the idle windows of the local plan every period, firmly or not. */
abstract class IdleWindows implements ProvisioningPolicy {
  static final Parameter PERIOD =
      new Parameter("period", "5m", "how often the idle windows are published");
  static final Parameter SHARE =
      new Parameter("share", "100%", "the most of the site that the grid may have");

  private final long periodMs;
  private final long horizonMs;
  private final double share;

  IdleWindows(long periodMs, long horizonMs, double share) {
    this.periodMs = periodMs;
    this.horizonMs = horizonMs;
    this.share = share;
  }

  @Override
  public long horizonMs() {
    return horizonMs;
  }

  @Override
  public long periodMs() {
    return periodMs;
  }

  @Override
  public int capacity(int slots) {
    return share == 1 ? slots : Quantities.shareOf(share, slots);
  }
}
