package org.intergrid.gateway.borrowing;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.DemandListed;
import org.intergrid.protocol.wire.NoticesTaken;
import org.intergrid.protocol.wire.PartsState;
import org.intergrid.protocol.wire.RebookingState;
import org.intergrid.protocol.wire.RoomNotice;
import org.jspecify.annotations.Nullable;

/** Where a waiting demand stands in its search for an earlier start. Only events change it. */
final class RebookingProgress {
  /** Null while it is on no waitlist. */
  @Nullable DemandListed listed;

  /** The latest notice from each route that has not been acted on. */
  final List<RoomNotice> notices = new ArrayList<>(0);

  /** Those whose notices were acted on, and who send no more until they are asked to. */
  final Set<String> toRejoin = new TreeSet<>();

  /** How many moves in a row have come to nothing. */
  int failures;

  long retryAtMs = Times.NEVER;

  /** When the last back-off ended. */
  long rejoinedMs;

  /**
   * Sites quote at their own speeds, so the faster may lack room at the pace of the slowest. After
   * a move has failed so, this is that pace, for the next plan. Otherwise it is zero.
   */
  double pace;

  /** The round of offers that is out for a move, or empty. */
  String exchange = "";

  /** The place that is being booked beside the one that the demand has, and when it times out. */
  @Nullable AskedParts move;

  long moveDueMs = Times.NEVER;

  static RebookingProgress of(RebookingState state) {
    RebookingProgress progress = new RebookingProgress();
    progress.listed = state.hasListed() ? state.getListed() : null;
    progress.notices.addAll(state.getNoticesList());
    progress.toRejoin.addAll(state.getToRejoinList());
    progress.failures = state.getFailures();
    progress.pace = state.getPace();
    progress.rejoinedMs = state.getRejoinedMs();
    progress.retryAtMs = state.hasRetryAtMs() ? state.getRetryAtMs() : Times.NEVER;
    progress.exchange = state.getExchange();
    if (state.hasMove()) {
      PartsState move = state.getMove();
      progress.move =
          new AskedParts(move.getChosen(), move.getPromisesList(), move.getGrantedList());
      progress.moveDueMs = move.getDueMs();
    }
    return progress;
  }

  boolean isMoving() {
    return move != null || !exchange.isEmpty();
  }

  boolean isBlank() {
    return listed == null && snapshot().equals(RebookingState.getDefaultInstance());
  }

  long dueMs() {
    return Math.min(retryAtMs, moveDueMs);
  }

  void notice(RoomNotice notice) {
    notices.removeIf(old -> old.getQuote().getRouteList().equals(notice.getQuote().getRouteList()));
    notices.add(notice);
  }

  void take(NoticesTaken taken) {
    notices.removeAll(taken.getNoticesList());
    if (!taken.getDeclined()) {
      taken.getNoticesList().forEach(notice -> toRejoin.add(Quotes.lender(notice.getQuote())));
    }
  }

  /** A back-off has ended, and those that were silent have been asked for notices again. */
  void rejoin(long atMs) {
    toRejoin.clear();
    retryAtMs = Times.NEVER;
    rejoinedMs = atMs;
  }

  /** The demand has changed, and is listed afresh. */
  void forgetNotices() {
    notices.clear();
    toRejoin.clear();
  }

  void endMove() {
    move = null;
    moveDueMs = Times.NEVER;
  }

  RebookingState snapshot() {
    RebookingState.Builder state =
        RebookingState.newBuilder()
            .addAllNotices(notices)
            .addAllToRejoin(toRejoin)
            .setFailures(failures)
            .setPace(pace)
            .setRejoinedMs(rejoinedMs)
            .setExchange(exchange);
    if (listed != null) {
      state.setListed(listed);
    }
    if (retryAtMs != Times.NEVER) {
      state.setRetryAtMs(retryAtMs);
    }
    if (move != null) {
      state.setMove(
          PartsState.newBuilder()
              .setChosen(move.chosen)
              .addAllPromises(move.promises())
              .addAllGranted(move.granted)
              .setDueMs(moveDueMs));
    }
    return state.build();
  }
}
