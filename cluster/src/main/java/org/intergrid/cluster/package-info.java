/**
 * All that uses Akka. Start here to find the actor of an IGG, an RMA or a DVE Manager.
 *
 * <p>Each of the three is a plain state machine, a {@code Component}, in a module of its own. None
 * has an actor class to itself: one persistent, sharded behaviour hosts any component, and each
 * IGG, RMA and DVE Manager is one entity of it, known by its address.
 *
 * <ul>
 *   <li>The IGG, or gateway, of the grid {@code east} is {@code gateway:east}.
 *   <li>The RMA of its site {@code hpc} is {@code site:east/hpc}.
 *   <li>The DVE Manager of that grid is {@code manager:east}.
 * </ul>
 *
 * <p>Under {@code serve} that behaviour is {@link org.intergrid.cluster.live.LiveEntity}, which
 * takes each message itself. Under {@code run --nodes} it is {@link
 * org.intergrid.cluster.stepped.ComponentEntity}, which journals what a working copy did in its
 * node's stepper. Each of those two packages says where its behaviour is made and sharded.
 *
 * <p>Every actor has a sealed {@code Command} at the top of its class. A command that crosses nodes
 * is a record around a protobuf body, and only the body travels: see {@link
 * org.intergrid.cluster.node.WireSerializer}.
 */
package org.intergrid.cluster;
