/**
 * Asks the sites that publish nothing for their slots. An answer is an estimate, so the rest of the
 * gateway books on it, and has it confirmed, as for any other site.
 */
package org.intergrid.gateway.queries;
