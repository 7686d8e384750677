/**
 * The DVE Manager. It acts for a grid's clients: it turns a request for a distributed virtual
 * environment (DVE) into demands on the InterGrid Gateway (SRS 3.2), redeems the permissions at the
 * sites (SRS 3.5), and resizes, extends, retries and ends the DVE.
 *
 * <p>Start with {@link org.intergrid.manager.DveManager}, which hands each message to {@code
 * Acquisition}, {@code Elasticity} or {@code DveTermination}. A DVE's state is a {@code
 * ManagedDve}. Its transitions are in {@link org.intergrid.protocol.lifecycle.DveLifeCycle}, and
 * those of its parts in {@code PartPhase}.
 *
 * <p>The DVE Manager is an event-sourced state machine that uses no Akka itself. Under {@code
 * serve} its actor is {@code org.intergrid.cluster.live.LiveEntity}, which takes each message and
 * persists the events. Under {@code run --nodes} it is {@code
 * org.intergrid.cluster.stepped.ComponentEntity}, which journals what a working copy on the same
 * node decides.
 */
package org.intergrid.manager;
