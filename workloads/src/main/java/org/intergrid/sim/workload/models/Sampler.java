package org.intergrid.sim.workload.models;

/** A model's endless series of jobs. The fields describe the job drawn last. */
abstract class Sampler {
  /** Since the job before, in the model's own unit, before any scaling or daily cycle. */
  double gap;

  int slots;
  long runMs;
  String user = "";

  abstract void draw();
}
