package org.intergrid.rma.policy;

import java.util.List;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.Parameters.BadParameter;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.units.Quantities;
import org.intergrid.protocol.wire.Steps;

/** A count of slots is firmly the grid's, for one span of time or for good. */
public final class Window implements ProvisioningPolicy {
  private final int count;
  private final long fromMs;
  private final long untilMs;
  private final long horizonMs;

  public Window() {
    this(0, 0, Times.NEVER, 30 * Times.DAY);
  }

  private Window(int count, long fromMs, long untilMs, long horizonMs) {
    this.count = count;
    this.fromMs = fromMs;
    this.untilMs = untilMs;
    this.horizonMs = horizonMs;
  }

  @Override
  public String name() {
    return "window";
  }

  @Override
  public String summary() {
    return "A count of slots is firmly the grid's, between two times or for good.";
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(
        new Parameter("slots", "", "how many slots the grid gets; required"),
        new Parameter("from", "0s", "when it gets them"),
        new Parameter("until", "unlimited", "when it gives them back"),
        new Parameter("horizon", "30d", "how far ahead the slots are asserted"));
  }

  @Override
  public ProvisioningPolicy with(Parameters values) {
    long from = Quantities.durationMs(values.text("from"));
    long until =
        values.text("until").equals("unlimited") ? Times.NEVER : values.durationMs("until");
    if (until <= from) {
      throw new BadParameter("until", "must be after 'from'");
    }
    return new Window(values.count("slots"), from, until, values.durationMs("horizon"));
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
    return Math.min(count, slots);
  }

  @Override
  public int standingShare(int slots) {
    return fromMs == 0 && untilMs == Times.NEVER ? capacity(slots) : 0;
  }

  @Override
  public Steps offer(long startMs, long endMs, int slots, Availability idle) {
    SlotProfile window = new SlotProfile(0);
    window.add(fromMs, untilMs, capacity(slots));
    return window.steps(startMs, endMs);
  }
}
