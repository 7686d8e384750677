/** The units in which policies' parameters and scenarios give spans, sizes, shares and money. */
package org.intergrid.protocol.units;
