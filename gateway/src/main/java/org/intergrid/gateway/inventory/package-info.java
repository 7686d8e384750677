/**
 * The slots of a gateway's own sites: what they have asserted (SRS 3.1), and the plan of bookings
 * on them, whether for this grid or for a borrower.
 *
 * <p>{@link org.intergrid.gateway.inventory.SlotInventory} holds the state. {@link
 * org.intergrid.gateway.inventory.SiteSearch} finds a window, {@link
 * org.intergrid.gateway.inventory.Bookings} books it and issues its permission, and {@link
 * org.intergrid.gateway.inventory.Compaction} moves it up. {@code BookingPhase} lists a booking's
 * transitions.
 */
package org.intergrid.gateway.inventory;
