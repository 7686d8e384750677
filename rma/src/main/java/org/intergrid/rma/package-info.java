/**
 * The Resource Management Agent (RMA), which speaks for one site: it runs the site's local jobs,
 * asserts slots to the InterGrid Gateway (IGG), and turns the permissions that a DVE Manager
 * presents into running machines.
 *
 * <p>Start at {@link org.intergrid.rma.Rma}, which passes each message to one of these packages.
 * Each package uses only those above it.
 *
 * <ul>
 *   <li>{@code site}: the configuration, and the plan of slots over time that the others share
 *   <li>{@code slurm}: a model of Slurm's priorities, limits and passes
 *   <li>{@code jobs}: local jobs, and their overflow to the grid
 *   <li>{@code leases}: permissions, and the machines that run under them (SRS 3.5)
 *   <li>{@code assertions}: what the gateway is told (SRS 3.1), and confirmation of estimates
 *   <li>{@code policy}: the bundled schedulers, provisioning policies and victim selections
 * </ul>
 *
 * <p>The RMA is a state machine with no Akka in it. Its actor is {@code
 * org.intergrid.cluster.live.LiveEntity} under {@code serve}, where one actor for each site takes
 * each message, and {@code org.intergrid.cluster.stepped.ComponentEntity} under {@code run
 * --nodes}, where the actor journals what a working copy decides.
 */
package org.intergrid.rma;
