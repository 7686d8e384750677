package org.intergrid.rma.policy;

import java.util.List;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.units.Quantities;

/** A constant share of the site is firmly the grid's. */
public final class FixedShare implements ProvisioningPolicy {
  private final double share;
  private final long horizonMs;

  public FixedShare() {
    this(1, 30 * Times.DAY);
  }

  private FixedShare(double share, long horizonMs) {
    this.share = share;
    this.horizonMs = horizonMs;
  }

  @Override
  public String name() {
    return "fixed-share";
  }

  @Override
  public String summary() {
    return "A share of the slots is firmly the grid's; local jobs use the rest.";
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(
        new Parameter("share", "", "the grid's share of the slots, rounded down; required"),
        new Parameter("horizon", "30d", "how far ahead the slots are asserted"));
  }

  @Override
  public ProvisioningPolicy with(Parameters values) {
    return new FixedShare(values.share("share"), values.durationMs("horizon"));
  }

  @Override
  public boolean firm() {
    return true;
  }

  @Override
  public long horizonMs() {
    return horizonMs;
  }

  @Override
  public long periodMs() {
    return 0;
  }

  @Override
  public int capacity(int slots) {
    return Quantities.shareOf(share, slots);
  }

  @Override
  public int standingShare(int slots) {
    return capacity(slots);
  }
}
