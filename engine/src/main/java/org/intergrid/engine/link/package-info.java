/** Delivery in order and exactly once, over a network that promises neither. */
package org.intergrid.engine.link;
