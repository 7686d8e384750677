package org.intergrid.sim.workload.jobs;

/** The ranges of the numbers that describe a workload. Each check returns its value. */
public final class Ranges {
  private Ranges() {}

  public static long positive(String key, long value) {
    if (value < 1) {
      throw new IllegalArgumentException("'" + key + "' must be more than 0");
    }
    return value;
  }

  public static double load(String key, double value) {
    if (!(value >= 1e-6 && value <= 1e6)) {
      throw new IllegalArgumentException(
          "'" + key + "' must be between 0.000001 and 1000000; write it like 0.7 or 70%");
    }
    return value;
  }

  public static double overestimate(double value) {
    if (!(value >= 1 && value <= 1000)) {
      throw new IllegalArgumentException(
          "'overestimate' multiplies the run time, and must be between 1 and 1000");
    }
    return value;
  }
}
