package org.intergrid.gateway;

import org.intergrid.gateway.borrowing.Borrowing;
import org.intergrid.gateway.borrowing.Changes;
import org.intergrid.gateway.borrowing.LenderReplies;
import org.intergrid.gateway.borrowing.Listings;
import org.intergrid.gateway.borrowing.Moves;
import org.intergrid.gateway.borrowing.NegotiationBook;
import org.intergrid.gateway.borrowing.OfferRounds;
import org.intergrid.gateway.borrowing.PartRequests;
import org.intergrid.gateway.borrowing.Rebooking;
import org.intergrid.gateway.inventory.AssertionRegistration;
import org.intergrid.gateway.inventory.Bookings;
import org.intergrid.gateway.inventory.BorrowerReplies;
import org.intergrid.gateway.inventory.Compaction;
import org.intergrid.gateway.inventory.FreedSlots;
import org.intergrid.gateway.inventory.OwnSites;
import org.intergrid.gateway.inventory.PinnedBookings;
import org.intergrid.gateway.inventory.Precedence;
import org.intergrid.gateway.inventory.SiteReviews;
import org.intergrid.gateway.inventory.SlotInventory;
import org.intergrid.gateway.lending.Lending;
import org.intergrid.gateway.lending.LendingLimits;
import org.intergrid.gateway.lending.Quoting;
import org.intergrid.gateway.permissions.LoanBook;
import org.intergrid.gateway.permissions.PermissionExtensions;
import org.intergrid.gateway.permissions.PermissionRelay;
import org.intergrid.gateway.permissions.TransitPrecedence;
import org.intergrid.gateway.policy.ContractBook;
import org.intergrid.gateway.policy.DemandOrder;
import org.intergrid.gateway.policy.GatewayPolicies;
import org.intergrid.gateway.policy.GatewaySettings;
import org.intergrid.gateway.queries.SiteQueries;
import org.intergrid.gateway.waitlist.RoomOffers;
import org.intergrid.gateway.waitlist.Waitlist;
import org.intergrid.protocol.hosting.PolicyHost;
import org.intergrid.protocol.policy.Policies;

/**
 * Makes the collaborators that decide for a gateway, and joins them to its state and to one
 * another.
 */
final class GatewayParts {

  final BorrowerReplies replies = new BorrowerReplies();
  final FreedSlots freed;
  final PolicyHost host;
  final GatewayPolicies policies;
  final WorkReports reports;
  final Precedence precedence;
  final OwnSites ownSites;
  final AssertionRegistration registration;
  final Bookings bookings;
  final Compaction compaction;
  final PermissionRelay relay;
  final PermissionExtensions extensions;
  final OfferRounds rounds;
  final Borrowing borrowing;
  final LenderReplies lenderReplies;
  final Quoting quoting;
  final Lending lending;
  final SiteReviews reviews;
  final Rebooking rebooking;
  final Changes changes;
  final Waitlist waitlist;
  final SiteQueries queries;

  GatewayParts(GatewayState state, Policies available) {
    freed = new FreedSlots(state.contracts);
    queries = new SiteQueries(state.settings, state.queries, state::hasWaitingWork);
    GatewaySettings settings = state.settings;
    ContractBook contracts = state.contracts;
    SlotInventory inventory = state.inventory;
    LoanBook loans = state.loans;
    NegotiationBook negotiations = state.negotiations;
    host = new PolicyHost(available, state.policies);
    GatewayView view = new GatewayView(state, this::order, host::nowMs);
    policies = new GatewayPolicies(host, view, settings, inventory::load, state::slotsInHand);
    reports = new WorkReports(state, view, policies);
    precedence = new Precedence(contracts, inventory, policies.order());

    ownSites = new OwnSites(settings, contracts, inventory, policies, precedence);
    reviews = new SiteReviews(inventory, state.reviews, freed);
    PinnedBookings pinned = new PinnedBookings(settings, contracts, replies, reviews);
    bookings = new Bookings(settings, contracts, inventory, replies, pinned, freed, precedence);
    registration = new AssertionRegistration(inventory, bookings, freed);

    compaction =
        new Compaction(
            settings,
            contracts,
            inventory,
            bookings,
            pinned,
            freed,
            precedence,
            site -> state.waitlist.earmarkedAt(site) > 0);

    TransitPrecedence transit =
        new TransitPrecedence(contracts, loans, state.charges, policies.order());
    relay =
        new PermissionRelay(
            contracts,
            inventory,
            loans,
            bookings,
            replies,
            freed,
            transit,
            negotiations::isNegotiating);
    extensions = new PermissionExtensions(settings, contracts, loans, relay, freed);

    rounds = new OfferRounds(settings, contracts, negotiations, policies);
    PartRequests partRequests = new PartRequests(settings, ownSites, bookings, relay, replies);
    Listings listings = new Listings(settings, contracts, inventory, rounds, replies, policies);
    Moves moves = new Moves(settings, rounds, partRequests, listings);
    rebooking =
        new Rebooking(
            settings,
            negotiations,
            loans,
            policies,
            ownSites,
            rounds,
            partRequests,
            listings,
            moves);
    borrowing =
        new Borrowing(
            settings, negotiations, loans, policies, ownSites, rounds, partRequests, rebooking);
    changes =
        new Changes(
            settings, negotiations, policies, rounds, partRequests, listings, moves, rebooking);
    lenderReplies =
        new LenderReplies(settings, negotiations, borrowing, partRequests, rebooking, moves);
    LendingLimits limits = new LendingLimits(settings, contracts, state.charges, policies, transit);
    quoting = new Quoting(settings, contracts, limits, ownSites, rounds);
    lending = new Lending(settings, contracts, limits, ownSites, bookings, relay);
    RoomOffers offers =
        new RoomOffers(
            settings,
            contracts,
            inventory,
            state.waitlist,
            ownSites,
            limits,
            reviews,
            replies,
            policies.order());
    waitlist =
        new Waitlist(
            settings, contracts, inventory, state.waitlist, limits, offers, freed, precedence);
  }

  private DemandOrder order() {
    return policies.order();
  }
}
