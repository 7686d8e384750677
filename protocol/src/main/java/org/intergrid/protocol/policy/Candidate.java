package org.intergrid.protocol.policy;

/**
 * A place where a request could run.
 *
 * @param lender the gateway to ask; empty for one of the gateway's own sites
 * @param hops the contracts on the way; zero for an own site
 * @param startMs when the work could begin, put later for a site that has lost this request before
 * @param slots how many the request would get
 * @param freeSlots how many are free there for the whole window
 * @param capacity the most that the site gives
 * @param price per slot-hour, in millionths; under a billing period, the lease's whole periods
 *     spread over the hours of its work
 * @param rank from 0 to 1: how reliably the lender has kept its word lately
 */
public record Candidate(
    String site,
    String lender,
    int hops,
    long startMs,
    int slots,
    int freeSlots,
    int capacity,
    double speed,
    long price,
    double rank) {}
