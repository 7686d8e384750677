package org.intergrid.sim.report;

/** A span in which a job waited. */
record QueueSpell(long startMs, long endMs) {}
