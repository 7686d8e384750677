package org.intergrid.sim.workload.models;

import org.intergrid.protocol.Draws;

/**
 * A seeded stream of random numbers. It is written here because the samplers of the usual libraries
 * call {@link Math}, whose last bit may differ between machines.
 */
final class Variates {
  private final long seed;
  private long drawn;
  private double spareNormal = Double.NaN;

  Variates(long seed) {
    this.seed = Draws.mix(seed, "workload");
  }

  /** In [0, 1). */
  double uniform() {
    return Draws.uniform(Draws.mix(seed, drawn++ * 0x9E3779B97F4A7C15L));
  }

  double uniform(double low, double high) {
    return low + (high - low) * uniform();
  }

  /** With mean 1. */
  double exponential() {
    return -StrictMath.log(1 - uniform());
  }

  /** By Marsaglia and Tsang's method, which needs a shape of at least 1. */
  double gamma(double shape, double scale) {
    double d = shape - 1.0 / 3;
    double c = 1 / StrictMath.sqrt(9 * d);
    while (true) {
      double x = normal();
      double root = 1 + c * x;
      if (root > 0) {
        double v = root * root * root;
        double u = uniform();
        if (u < 1 - 0.0331 * x * x * x * x
            || StrictMath.log(u) < x * x / 2 + d * (1 - v + StrictMath.log(v))) {
          return d * v * scale;
        }
      }
    }
  }

  /** By the polar method, which makes two at a time. */
  private double normal() {
    if (!Double.isNaN(spareNormal)) {
      double spare = spareNormal;
      spareNormal = Double.NaN;
      return spare;
    }
    while (true) {
      double x = uniform(-1, 1);
      double y = uniform(-1, 1);
      double square = x * x + y * y;
      if (square > 0 && square < 1) {
        double factor = StrictMath.sqrt(-2 * StrictMath.log(square) / square);
        spareNormal = y * factor;
        return x * factor;
      }
    }
  }
}
