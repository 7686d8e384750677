/**
 * Serves other gateways under their contracts (SRS 3.4). {@link
 * org.intergrid.gateway.lending.Quoting} answers their offers, and {@link
 * org.intergrid.gateway.lending.Lending} their requests for permissions.
 *
 * <p>It has no state of its own. What it lends is a booking in the inventory or, in transit, a loan
 * from the next gateway.
 */
package org.intergrid.gateway.lending;
