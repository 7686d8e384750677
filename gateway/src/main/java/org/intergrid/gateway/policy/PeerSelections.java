package org.intergrid.gateway.policy;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.policy.Choice;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.PeerSelection;
import org.intergrid.protocol.time.Times;

/** The bundled ways of choosing among lenders. */
public final class PeerSelections {
  private PeerSelections() {}

  /** The earliest start. */
  public static final class EarliestPeer implements PeerSelection {
    // The roomiest of equal lenders is the least likely to have been filled meanwhile.
    private static final Comparator<Candidate> ORDER =
        Preferences.EARLIEST.thenComparingInt(lender -> -lender.freeSlots());

    /** Up to so many lenders are all asked, unless the user says otherwise. */
    private static final int SMALL_MESH = 32;

    private static final int FEW = 6;

    /** Zero if the user has not said. */
    private final int asked;

    public EarliestPeer() {
      this(0);
    }

    private EarliestPeer(int asked) {
      this.asked = asked;
    }

    @Override
    public String name() {
      return "earliest";
    }

    @Override
    public String summary() {
      return "Takes the earliest start that the lenders quote; own sites win ties.";
    }

    @Override
    public List<Parameter> parameters() {
      return List.of(
          new Parameter(
              "ask",
              "",
              "how many lenders to ask, or `all`; if not given, all of up to %d, and else the %d likeliest"
                  .formatted(SMALL_MESH, FEW)));
    }

    @Override
    public PeerSelection with(Parameters values) {
      if (!values.has("ask")) {
        return this;
      }
      return new EarliestPeer(
          values.text("ask").equals("all") ? Integer.MAX_VALUE : values.count("ask"));
    }

    @Override
    public int mostAsked(int lenders) {
      if (asked > 0) {
        return asked;
      }
      return lenders <= SMALL_MESH ? lenders : FEW;
    }

    @Override
    public Candidate choose(List<Candidate> candidates, Choice choice) {
      return Preferences.first(candidates, ORDER, choice);
    }
  }

  /** The lowest price. */
  public static final class Cheapest implements PeerSelection {
    private final long patienceMs;

    public Cheapest() {
      this(Times.HOUR);
    }

    private Cheapest(long patienceMs) {
      this.patienceMs = patienceMs;
    }

    @Override
    public String name() {
      return "cheapest";
    }

    @Override
    public String summary() {
      return "Takes the lowest price for the work among the starts close to the earliest; own sites are free.";
    }

    @Override
    public List<Parameter> parameters() {
      return List.of(
          new Parameter(
              "patience", "1h", "how much later than the earliest start a cheaper one may be"));
    }

    @Override
    public PeerSelection with(Parameters values) {
      return new Cheapest(values.durationMs("patience"));
    }

    @Override
    public Candidate choose(List<Candidate> candidates, Choice choice) {
      long byMs = Collections.min(candidates, Preferences.EARLIEST).startMs() + patienceMs;
      return Collections.min(
          candidates.stream().filter(candidate -> candidate.startMs() <= byMs).toList(),
          Comparator.<Candidate>comparingDouble(candidate -> candidate.price() / candidate.speed())
              .thenComparing(Preferences.EARLIEST));
    }
  }

  /** Of the lenders that start earliest, the one that has best kept its word. */
  public static final class Ranked implements PeerSelection {
    private static final Comparator<Candidate> ORDER =
        Comparator.<Candidate>comparingDouble(lender -> -lender.rank())
            .thenComparing(Preferences.EARLIEST);

    @Override
    public String name() {
      return "ranked";
    }

    @Override
    public String summary() {
      return "Among those that start soonest, the lender whose leases have lately run to their end.";
    }

    @Override
    public Candidate choose(List<Candidate> candidates, Choice choice) {
      return Preferences.first(Preferences.amongEarliest(candidates, choice), ORDER, choice);
    }
  }

  /** Any lender, as a baseline for experiments. */
  public static final class RandomPeer implements PeerSelection {
    @Override
    public String name() {
      return "random";
    }

    @Override
    public String summary() {
      return "Asks one lender at random, and takes its answer whatever the start. A baseline.";
    }

    @Override
    public List<String> whomToAsk(List<String> lenders, Choice choice) {
      return List.of(Preferences.random(lenders, choice));
    }

    @Override
    public Candidate choose(List<Candidate> candidates, Choice choice) {
      List<Candidate> lenders =
          candidates.stream().filter(candidate -> candidate.hops() > 0).toList();
      return Preferences.random(lenders.isEmpty() ? candidates : lenders, choice);
    }
  }
}
