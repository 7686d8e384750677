/**
 * Spreads a sweep's independent tasks over an Akka cluster, and redoes those of a worker that dies.
 * The launcher runs the {@link org.intergrid.cluster.farm.TaskCoordinator}, and every other node a
 * {@link org.intergrid.cluster.farm.WorkerActor}. Nothing is journalled.
 */
package org.intergrid.cluster.farm;
