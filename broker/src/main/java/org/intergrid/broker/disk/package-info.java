/**
 * Reads job files from this machine's disk, for clients and scenarios. The broker never uses it.
 */
package org.intergrid.broker.disk;
