package org.intergrid.sim.workload.jobs;

/**
 * How fast a model's jobs arrive. At most one of the two is set; the other is zero.
 *
 * @param load slot-seconds submitted for each slot-second on hand
 */
public record ArrivalRate(double load, double meanGapMs) {
  /** The rate of the logs that the model was fitted to. */
  public static final ArrivalRate NATURAL = new ArrivalRate(0, 0);

  public static ArrivalRate load(double load) {
    return new ArrivalRate(Ranges.load("load", load), 0);
  }

  public static ArrivalRate meanGap(long meanGapMs) {
    return new ArrivalRate(0, Ranges.positive("mean-gap", meanGapMs));
  }

  /** The slot-milliseconds to submit in each millisecond. */
  public double workRate(long slots) {
    if (slots < 1) {
      throw new IllegalArgumentException(
          "'load' is relative to slots, and there are none here; give a model 'mean-gap' instead,"
              + " or a trace 'load-scale'");
    }
    return load * slots;
  }

  public void requireStated() {
    if (load == 0 && meanGapMs == 0) {
      throw new IllegalArgumentException("this model needs 'load' or 'mean-gap', as in load: 0.7");
    }
  }
}
