package org.intergrid.broker.matching;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsLast;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.intergrid.broker.catalogue.SiteCatalogue;

/**
 * Every site at which a job may start, each with the one queue that it would run in there.
 *
 * @param tiers the sites that are up, the best first. Those of one tier are equally good.
 * @param down the sites that may take it once they are back
 * @param wallMs the time to book, which each of the queues allows
 */
public record AcceptableSites(List<List<Match>> tiers, List<Match> down, long wallMs) {
  /** Each tier that is asked for apart delays the job by an exchange of messages. */
  private static final int MOST_PREFERRED = 6;

  /** Of those, so many may be tiers that were full when they were last heard of. */
  private static final int MOST_FULL = 3;

  private static final Comparator<Match> STANDING =
      Matchmaker.MERIT.thenComparing(comparing(Match::route, nullsLast(SiteCatalogue.BEST_ROUTE)));

  /** There must be a queue that matches. {@code wallMs} is the time that the best one gives. */
  public static AcceptableSites of(Matches matches, long wallMs) {
    Match best = matches.queues().get(0);
    List<List<Match>> tiers = new ArrayList<>();
    for (Match match : onePerSite(matches.queues(), best, wallMs)) {
      if (tiers.isEmpty() || STANDING.compare(tiers.get(tiers.size() - 1).get(0), match) != 0) {
        tiers.add(new ArrayList<>());
      }
      tiers.get(tiers.size() - 1).add(match);
    }
    return new AcceptableSites(tiers, onePerSite(matches.down(), best, wallMs), wallMs);
  }

  private static List<Match> onePerSite(List<Match> queues, Match best, long wallMs) {
    Set<String> sites = new HashSet<>();
    List<Match> kept = new ArrayList<>();
    for (Match match : queues.stream().sorted(STANDING).toList()) {
      // An earlier start must not cost the job any of its time, or of its input, which is not
      // copied between sites. Nor must it cost retries: a site that loses every job is always free.
      if (match.allows(wallMs)
          && match.data().size() >= best.data().size()
          && (!match.shunned() || best.shunned())
          && sites.add(match.site())) {
        kept.add(match);
      }
    }
    return kept;
  }

  /** The best first, and those that are down last. */
  public List<Match> all() {
    return Stream.concat(tiers.stream().flatMap(List::stream), down.stream()).toList();
  }

  /**
   * The tiers to ask for in turn, for a start at once, before the job waits for any site. The last
   * tier is never among them, since it is all that is left by then.
   *
   * @param current whether the sites were heard of just now, so that a full one is still full
   */
  public List<List<Match>> preferred(boolean current) {
    List<List<Match>> preferred = new ArrayList<>();
    int full = current ? MOST_FULL : 0;
    for (List<Match> tier : tiers.subList(0, tiers.size() - 1)) {
      if (preferred.size() < MOST_PREFERRED && (hasRoom(tier) || full++ < MOST_FULL)) {
        preferred.add(tier);
      }
    }
    return preferred;
  }

  /** The site that seems to start the job at once, or "" if none does or the gateway chooses. */
  public String likelySite() {
    for (List<Match> tier : tiers) {
      List<Match> free = tier.stream().filter(Match::free).toList();
      if (!free.isEmpty()) {
        return free.size() == 1 ? free.get(0).site() : "";
      }
    }
    return "";
  }

  private static boolean hasRoom(List<Match> tier) {
    return tier.stream().anyMatch(Match::free);
  }
}
