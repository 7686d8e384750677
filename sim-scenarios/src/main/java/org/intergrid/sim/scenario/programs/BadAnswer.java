package org.intergrid.sim.scenario.programs;

/** What a program did wrong, as words that follow "it". */
final class BadAnswer extends RuntimeException {
  private static final long serialVersionUID = 1;

  BadAnswer(String what) {
    super(what);
  }
}
