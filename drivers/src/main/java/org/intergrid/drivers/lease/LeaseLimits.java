package org.intergrid.drivers.lease;

import java.util.List;
import java.util.stream.Stream;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;

/** The settings that every kind of driver has. Quotas are for each lease. */
public record LeaseLimits(
    long maxInputBytes, long maxOutputBytes, long maxDiskBytes, long reportPeriodMs) {
  /** The limits of a kind of driver that has not been given its parameters yet. */
  public static final LeaseLimits UNSET = new LeaseLimits(0, 0, 0, 0);

  private static final List<Parameter> PARAMETERS =
      List.of(
          new Parameter("max-input", "1GiB", "the most that a lease's input files may hold"),
          new Parameter("max-output", "1GiB", "the most that is brought back from a lease"),
          new Parameter("max-disk", "20GiB", "a lease whose files grow past this is ended"),
          new Parameter("report-period", "10s", "how often slots and disk use are looked at"));

  /** A kind's own parameters, and these after them. */
  public static List<Parameter> after(Parameter... own) {
    return Stream.concat(Stream.of(own), PARAMETERS.stream()).toList();
  }

  public static LeaseLimits of(Parameters values) {
    return new LeaseLimits(
        values.bytes("max-input"),
        values.bytes("max-output"),
        values.bytes("max-disk"),
        values.durationMs("report-period"));
  }
}
