/** When messages arrive, and which are lost, repeated or cut off. */
package org.intergrid.engine.network;
