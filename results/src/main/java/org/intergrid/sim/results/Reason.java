package org.intergrid.sim.results;

import org.intergrid.protocol.wire.Outcome;

/** How many jobs did not complete for one reason, with any numbers in it written as N. */
public record Reason(Outcome outcome, String text, long count) {}
