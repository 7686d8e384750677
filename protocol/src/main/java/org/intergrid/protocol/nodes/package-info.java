/** The nodes of a site: their names, what fits on them, and their use over time. */
package org.intergrid.protocol.nodes;
