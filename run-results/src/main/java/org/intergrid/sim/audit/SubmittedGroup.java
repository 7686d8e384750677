package org.intergrid.sim.audit;

/** A heterogeneous job. Two may have one name, and then their submit times differ. */
record SubmittedGroup(String group, long submitMs) {}
