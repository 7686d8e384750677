package org.intergrid.sim.results.rows;

/** Names what a site holds. A booking that has moved may have a hold at two sites, under one id. */
public record HoldKey(String site, String id) {}
