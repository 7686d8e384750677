/** A small Java client of the web API. */
@PublicApi
package org.intergrid.server.client;

import org.intergrid.protocol.PublicApi;
