/** Tables of legal transitions, and the life cycles that more than one module must read. */
package org.intergrid.protocol.lifecycle;
