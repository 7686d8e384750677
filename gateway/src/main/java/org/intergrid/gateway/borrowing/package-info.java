/**
 * Finds slots for the grid's own demands, at its own sites or its lenders' (SRS 3.3).
 *
 * <p>Start with {@link org.intergrid.gateway.borrowing.Borrowing}. Each demand has a {@code
 * Negotiation}, which lists its own transitions. It gathers quotes in a round of offers, chooses an
 * {@code Allocation} from them, and asks for a permission for each part of that. {@code
 * LenderReplies} takes what comes back.
 */
package org.intergrid.gateway.borrowing;
