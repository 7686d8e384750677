package org.intergrid.sim.explain;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.gateway.policy.ShortfallReason;
import org.intergrid.protocol.wire.Cause;
import org.intergrid.protocol.wire.OffersClosed;
import org.intergrid.protocol.wire.OffersMade;
import org.intergrid.protocol.wire.QuotesChosen;
import org.intergrid.protocol.wire.SlotsSought;

/** Adds to each line of a story that reports a silence what lay behind it. */
final class Silences {
  /** Events carry these reasons only as words. */
  private static final List<String> UNANSWERED =
      List.of(ShortfallReason.UNANSWERED.shortfall().getReason(), "its gateway never answered");

  /** These may have causes other than the network. */
  private static final List<String> OVERDUE =
      List.of(
          "nobody redeemed the permission in time",
          "the permission has expired",
          JobStory.words(Cause.TOO_LATE_TO_RUN));

  private final JobStory story;
  private final NetworkNarrator network;
  private final Map<String, Long> roundsMs = new HashMap<>();
  private long soughtMs;
  private long askedMs;
  private String latest = "";

  Silences(JobStory story, NetworkNarrator network) {
    this.story = story;
    this.network = network;
  }

  /**
   * Notes when waits begin. The other narrators must have had the event, to learn the job's ids.
   */
  void follow(Message event) {
    if (event instanceof SlotsSought e && story.isAbout(e.getDemand().getId())) {
      soughtMs = story.nowMs();
      askedMs = soughtMs;
      latest = "";
    } else if (event instanceof OffersMade e && story.isAbout(e.getExchange())) {
      roundsMs.put(e.getExchange(), story.nowMs());
      askedMs = e.hasUpstream() ? askedMs : story.nowMs();
    } else if (event instanceof QuotesChosen e && story.isAbout(e.getDemandId())) {
      askedMs = story.nowMs();
    }
  }

  /** What follows the names of the lenders that let a round of offers pass. */
  String ofRound(OffersClosed round) {
    latest =
        network.causes(roundsMs.getOrDefault(round.getExchange(), askedMs), round.getSilentList());
    return explained(latest);
  }

  /** The line, with the cause if it reports a silence. */
  String annotate(String line) {
    if (UNANSWERED.stream().anyMatch(line::contains)) {
      String causes = network.causes(askedMs, List.of());
      causes = causes.isEmpty() ? network.causes(soughtMs, List.of()) : causes;
      latest = causes.isEmpty() ? latest : causes;
      return line + explained(latest);
    } else if (OVERDUE.stream().anyMatch(line::contains)) {
      String causes = network.causes(askedMs, List.of());
      return causes.isEmpty() ? line : line + explained(causes);
    }
    return line;
  }

  private static String explained(String causes) {
    return causes.isEmpty()
        ? ", though no message was lost: the wait ended before one could arrive"
        : ", because " + causes;
  }
}
