/**
 * A live deployment: its nodes, and how they are put together.
 *
 * <p>Each IGG, RMA and DVE Manager runs as one {@code org.intergrid.cluster.live.LiveEntity}, with
 * the entity id {@code gateway:GRID}, {@code site:GRID/SITE} or {@code manager:GRID}. {@link
 * org.intergrid.server.ScenarioModel} makes the component inside each, {@link
 * org.intergrid.server.ServerNode} starts their sharding, and {@link
 * org.intergrid.server.EntityStarter} keeps them running.
 */
package org.intergrid.server;
