/**
 * The InterGrid Gateway (IGG). It keeps an inventory of what its grid's sites have asserted, finds
 * slots for its DVE Manager there or at peering IGGs, and lends slots to those peers.
 *
 * <p>Start with {@link org.intergrid.gateway.Gateway}, which hands each message to one of these
 * packages. Each depends only on those above it.
 *
 * <ul>
 *   <li>{@code policy}: settings, contracts, and admission, selection and pricing policies
 *   <li>{@code inventory}: the sites' assertions and the plan of bookings (SRS 3.1)
 *   <li>{@code queries}: questions to the sites that publish nothing
 *   <li>{@code permissions}: loans, and each permission's way along its path
 *   <li>{@code borrowing}: negotiations for the grid's own demands (SRS 3.3)
 *   <li>{@code lending}: other gateways' offers and requests (SRS 3.4)
 *   <li>{@code waitlist}: who is to hear of fresh room, so that a waiting booking can move to it
 * </ul>
 *
 * <p>The IGG is an event-sourced state machine that uses no Akka itself. Under {@code serve} its
 * actor is {@code org.intergrid.cluster.live.LiveEntity}, which takes each message and persists the
 * events. Under {@code run --nodes} it is {@code org.intergrid.cluster.stepped.ComponentEntity},
 * which journals what a working copy on the same node decides.
 */
package org.intergrid.gateway;
