package org.intergrid.sim.results;

import java.util.List;
import org.intergrid.protocol.wire.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * What a scenario expects of one request. A part that is null is not checked.
 *
 * @param place where it is written, as "file:line", or empty
 * @param slots how many its last attempt began with
 * @param sites every site that it ever held, in any order
 * @param startsAfterMs inclusive, as is the other bound
 */
public record Expectation(
    String place,
    String request,
    @Nullable Outcome outcome,
    @Nullable Integer slots,
    @Nullable List<String> sites,
    @Nullable Long startsAfterMs,
    @Nullable Long startsBeforeMs) {}
