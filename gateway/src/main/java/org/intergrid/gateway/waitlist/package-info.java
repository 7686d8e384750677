/**
 * The lender's half of rebooking: demands that wait, wherever they are booked, and are to be told
 * when this gateway could start them at once. The grid's own demands are on the list too.
 *
 * <p>{@link org.intergrid.gateway.waitlist.Waitlist} keeps the list and passes notices along their
 * paths, and {@link org.intergrid.gateway.waitlist.RoomOffers} decides who hears of fresh room.
 */
package org.intergrid.gateway.waitlist;
