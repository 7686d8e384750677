package org.intergrid.sim.torture;

import org.jspecify.annotations.Nullable;

/**
 * The result of one seed's trial, with the counts of what it exercised.
 *
 * @param finding the first thing that was amiss, or null if the seed passed
 */
public record Verdict(long seed, @Nullable String finding, long jobs, long events, long restarts) {}
