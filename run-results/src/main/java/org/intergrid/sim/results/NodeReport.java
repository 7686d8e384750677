package org.intergrid.sim.results;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One process that hosted components.
 *
 * @param joined by the wall clock, if it joined a cluster
 * @param left likewise, if it went before the run ended
 */
public record NodeReport(
    String address,
    int components,
    long messagesFromOtherNodes,
    @Nullable Instant joined,
    @Nullable Instant left) {}
