package org.intergrid.sim.torture;

/** Ends a trial with what it has found. */
final class TrialFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  TrialFailure(String finding) {
    super(finding);
  }
}
