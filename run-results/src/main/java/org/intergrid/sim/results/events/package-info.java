/**
 * What a {@link org.intergrid.sim.results.events.RunListener} hears of a run. Times are in
 * milliseconds, and money is in millionths.
 */
@PublicApi
package org.intergrid.sim.results.events;

import org.intergrid.protocol.PublicApi;
