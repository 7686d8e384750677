package org.intergrid.server.peering;

import static org.intergrid.server.peering.MessageShapes.require;

import com.google.protobuf.Message;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.intergrid.broker.wire.AttemptMeasured;
import org.intergrid.broker.wire.JobMatched;
import org.intergrid.broker.wire.MatchJob;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Address.Role;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.ids.DemandId;
import org.intergrid.protocol.ids.ExchangeId;
import org.intergrid.protocol.ids.PermissionId;
import org.intergrid.protocol.wire.BookingPromised;
import org.intergrid.protocol.wire.CatchUpAsked;
import org.intergrid.protocol.wire.CaughtUp;
import org.intergrid.protocol.wire.Demand;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.ExtendPermission;
import org.intergrid.protocol.wire.ExtensionAnswer;
import org.intergrid.protocol.wire.Frame;
import org.intergrid.protocol.wire.JoinWaitlist;
import org.intergrid.protocol.wire.LeaseReady;
import org.intergrid.protocol.wire.LeaseReport;
import org.intergrid.protocol.wire.LeaveWaitlist;
import org.intergrid.protocol.wire.MachinesDelayed;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.Offer;
import org.intergrid.protocol.wire.OfferAnswer;
import org.intergrid.protocol.wire.Permission;
import org.intergrid.protocol.wire.PermissionGranted;
import org.intergrid.protocol.wire.PermissionRefused;
import org.intergrid.protocol.wire.PermissionRequest;
import org.intergrid.protocol.wire.ProlongLease;
import org.intergrid.protocol.wire.Quote;
import org.intergrid.protocol.wire.RedeemPermission;
import org.intergrid.protocol.wire.RoomNotice;
import org.intergrid.protocol.wire.ShrinkLease;
import org.intergrid.protocol.wire.SlotsReleased;
import org.intergrid.protocol.wire.UpdateNetwork;
import org.intergrid.protocol.wire.WithdrawPermission;
import org.intergrid.server.http.Problem;
import org.intergrid.server.wire.Withheld;
import org.jspecify.annotations.Nullable;

/**
 * Decides what of one peer's messages reaches the components here. A loan crosses one border: the
 * path on the far side is the peer's own, and on this side it ends at the lender.
 */
public final class PeerFilter {
  /** Who a peer's component may talk to, and what it may say. */
  private record Channel(Role to, Set<Class<?>> kinds) {}

  private static final Map<Role, Channel> CHANNELS =
      Map.of(
          Role.GATEWAY,
          new Channel(
              Role.GATEWAY,
              Set.of(
                  Offer.class,
                  OfferAnswer.class,
                  JoinWaitlist.class,
                  LeaveWaitlist.class,
                  RoomNotice.class,
                  PermissionRequest.class,
                  BookingPromised.class,
                  PermissionGranted.class,
                  PermissionRefused.class,
                  WithdrawPermission.class,
                  ExtendPermission.class,
                  ExtensionAnswer.class,
                  SlotsReleased.class)),
          Role.MANAGER,
          new Channel(
              Role.SITE,
              Set.of(
                  RedeemPermission.class,
                  DeployServices.class,
                  ShrinkLease.class,
                  CaughtUp.class,
                  ProlongLease.class,
                  UpdateNetwork.class)),
          Role.SITE,
          new Channel(
              Role.MANAGER,
              Set.of(
                  CatchUpAsked.class,
                  MachinesDelayed.class,
                  MachinesStarted.class,
                  LeaseReady.class,
                  LeaseReport.class)),
          Role.BROKER,
          new Channel(
              Role.BROKER, Set.of(MatchJob.class, JobMatched.class, AttemptMeasured.class)));

  /**
   * What to deliver. A refused frame is delivered empty, because later ones wait for its number.
   *
   * @param refusal null if nothing was refused
   */
  public record Inspection(Message admitted, @Nullable String refusal) {}

  private final Set<String> theirGrids;
  private final Predicate<String> isOwnGrid;
  private final Set<String> ownSites;
  private final PermissionSigner signer;
  private final BiPredicate<String, String> hasContract;

  /** {@code hasContract} takes a borrower, and then a lender here. */
  public PeerFilter(
      Set<String> theirGrids,
      Predicate<String> isOwnGrid,
      Set<String> ownSites,
      PermissionSigner signer,
      BiPredicate<String, String> hasContract) {
    this.theirGrids = theirGrids;
    this.isOwnGrid = isOwnGrid;
    this.ownSites = ownSites;
    this.signer = signer;
    this.hasContract = hasContract;
  }

  /** Throws a 403 unless the peer may use this link at all. */
  public void checkLink(PeerFrame peerFrame) {
    Address from = peerFrame.from();
    Address to = peerFrame.to();
    if (!isTheirs(from.role() == Role.SITE ? from.grid() : from.name())) {
      throw Problem.forbidden(from + " is not in one of your grids");
    }
    Channel channel = CHANNELS.get(from.role());
    boolean exists =
        to.role() == Role.SITE ? ownSites.contains(to.name()) : isOwnGrid.test(to.name());
    if (channel == null || channel.to != to.role() || !exists) {
      throw Problem.forbidden(from + " may not send to " + to);
    }
  }

  /** A grid that was added here after the peer was introduced is no longer the peer's. */
  private boolean isTheirs(String grid) {
    return theirGrids.contains(grid) && !isOwnGrid.test(grid);
  }

  /** For a frame whose link has been checked. */
  public Inspection inspect(PeerFrame peerFrame) {
    if (!(peerFrame.content() instanceof Frame frame)) {
      return new Inspection(peerFrame.content(), null);
    }
    try {
      Message payload = Wire.unpack(frame.getPayload());
      Channel channel = CHANNELS.get(peerFrame.from().role());
      require(
          channel != null && channel.kinds.contains(payload.getClass()),
          peerFrame.from() + " may not send a " + payload.getClass().getSimpleName());
      MessageShapes.check(payload);
      return new Inspection(with(frame, admit(peerFrame.from(), peerFrame.to(), payload)), null);
    } catch (IllegalArgumentException e) {
      return new Inspection(
          with(frame, Withheld.getDefaultInstance()), String.valueOf(e.getMessage()));
    }
  }

  private static Frame with(Frame frame, Message payload) {
    return frame.toBuilder().setPayload(Wire.pack(payload)).build();
  }

  private Message admitFromBroker(Address from, Address to, Message payload) {
    if (payload instanceof MatchJob question) {
      AdviceChecks.check(question);
      return question.toBuilder()
          .setUncontracted(!hasContract.test(from.name(), to.name()))
          .build();
    } else if (payload instanceof JobMatched answer) {
      AdviceChecks.check(answer, from.name());
    }
    return payload;
  }

  private Message admit(Address from, Address to, Message payload) {
    if (from.role() == Role.BROKER) {
      return admitFromBroker(from, to, payload);
    } else if (payload instanceof Offer offer) {
      checkDemand(offer.getDemand(), offer.getPathList(), from);
      return offer.toBuilder().setHopsLeft(0).build();
    } else if (payload instanceof JoinWaitlist join) {
      checkDemand(join.getDemand(), join.getPathList(), from);
      String own = ExchangeId.ofWaiting(new DemandId(join.getDemand().getId())).text();
      require(join.getId().startsWith(own), "a waitlist entry's id must begin with its demand's");
      return join.toBuilder().setHopsLeft(0).build();
    } else if (payload instanceof RoomNotice notice) {
      checkQuote(notice.getQuote(), from);
    } else if (payload instanceof BookingPromised promise && promise.hasPinned()) {
      require(
          Address.gridOf(promise.getPinned().getSite()).equals(from.name()),
          "a promise must be for a site of the lender itself");
    } else if (payload instanceof PermissionRequest request) {
      List<String> path = request.getPathList();
      require(endsWith(path, to), "the path must end at the lender");
      checkDemand(request.getDemand(), path.subList(0, path.size() - 1), from);
      require(
          new PermissionId(request.getId()).belongsTo(new DemandId(request.getDemand().getId())),
          "a permission's id must begin with its demand's");
    } else if (payload instanceof OfferAnswer answer) {
      answer.getQuotesList().forEach(quote -> checkQuote(quote, from));
    } else if (payload instanceof PermissionRefused refused && refused.hasQuote()) {
      checkQuote(refused.getQuote(), from);
    } else if (payload instanceof PermissionGranted granted) {
      checkGrant(granted.getPermission(), from);
    } else if (payload instanceof RedeemPermission redemption) {
      // The site itself refuses one that has expired or has been used, and tells the holder.
      Permission permission = redemption.getPermission();
      require(signer.signed(permission), "the permission was altered, or was not issued here");
      require(permission.getHolder().equals(from.name()), "the permission is another's");
      require(permission.getSite().equals(to.name()), "the permission is for another site");
    } else if (payload instanceof ShrinkLease shrink) {
      return shrink.toBuilder().setFromPeer(true).build();
    } else if (payload instanceof LeaseReady ready) {
      // A lender on version 0.1.0 names no host, and its loopback must not be taken for ours.
      LeaseReady.Builder placed = ready.toBuilder();
      placed.getMachinesBuilderList().stream()
          .filter(machine -> machine.getHostId().isEmpty())
          .forEach(machine -> machine.setHostId(from.name()));
      return placed.build();
    }
    return payload;
  }

  private void checkDemand(Demand demand, List<String> path, Address from) {
    require(
        endsWith(path, from) && path.stream().allMatch(this::isTheirs),
        "the path must run through the sender's own grids, to the sender");
    require(demand.getHolder().equals(path.get(0)), "the holder must be the first on the path");
    require(
        new DemandId(demand.getId()).belongsTo(demand.getHolder()),
        "a demand's id must begin with its holder");
  }

  private static void checkQuote(Quote quote, Address from) {
    require(
        endsWith(quote.getRouteList(), from)
            && quote.getPricesCount() == quote.getRouteCount()
            && Address.gridOf(quote.getSite()).equals(from.name()),
        "a quote must be for a site of the lender itself");
  }

  private void checkGrant(Permission permission, Address from) {
    List<String> path = permission.getPathList();
    require(
        endsWith(path, from) && Address.gridOf(permission.getSite()).equals(from.name()),
        "a permission must be for a site of the lender itself");
    require(
        path.size() > 1
            && path.subList(0, path.size() - 1).stream().allMatch(isOwnGrid)
            && permission.getHolder().equals(path.get(0))
            && permission.getPricesCount() == path.size() - 1,
        "a permission's path must lead from a holder here");
    require(
        permission.getSlots() > 0 && permission.getStartMs() < permission.getEndMs(),
        "a permission must be for some slots and some time");
    require(!permission.getSignature().isEmpty(), "the permission is not signed");
  }

  private static boolean endsWith(List<String> path, Address gateway) {
    return !path.isEmpty() && path.get(path.size() - 1).equals(gateway.name());
  }
}
