/**
 * One JVM in an Akka cluster: its settings, its serializer, and the child JVMs that a launcher
 * starts.
 */
package org.intergrid.cluster.node;
