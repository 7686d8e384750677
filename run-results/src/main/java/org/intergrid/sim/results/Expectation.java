package org.intergrid.sim.results;

import java.util.List;
import org.intergrid.protocol.wire.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * What a scenario expects of one request, or of a metric. A part that is null is not checked.
 *
 * @param place where it is written, as "file:line", or empty
 * @param request empty if the range is for a group
 * @param slots how many its last attempt began with
 * @param sites every site that it ever held, in any order
 * @param startsAfterMs inclusive, as is the other bound
 * @param messages kinds that are sent about it in this order, among others
 */
public record Expectation(
    String place,
    String request,
    @Nullable Outcome outcome,
    @Nullable Integer slots,
    @Nullable List<String> sites,
    @Nullable Long startsAfterMs,
    @Nullable Long startsBeforeMs,
    List<String> messages,
    @Nullable MetricRange range) {
  /** With nothing on messages or metrics. */
  public Expectation(
      String place,
      String request,
      @Nullable Outcome outcome,
      @Nullable Integer slots,
      @Nullable List<String> sites,
      @Nullable Long startsAfterMs,
      @Nullable Long startsBeforeMs) {
    this(place, request, outcome, slots, sites, startsAfterMs, startsBeforeMs, List.of(), null);
  }
}
