package org.intergrid.gateway.policy;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.intergrid.protocol.policy.Candidate;
import org.intergrid.protocol.policy.Choice;
import org.intergrid.protocol.policy.SiteSelection;
import org.intergrid.protocol.time.Times;

/** The bundled ways of choosing among a gateway's own sites. */
public final class SiteSelections {
  private SiteSelections() {}

  /** The earliest start. */
  public static final class EarliestSite implements SiteSelection {
    @Override
    public String name() {
      return "earliest";
    }

    @Override
    public String summary() {
      return "The site that starts the work first; the first by name in a tie.";
    }

    @Override
    public Candidate choose(List<Candidate> candidates, Choice choice) {
      return Preferences.first(candidates, Preferences.EARLIEST, choice);
    }
  }

  /** Of the sites that start earliest, the one with the fewest slots free. */
  public static final class BestFit implements SiteSelection {
    private static final Comparator<Candidate> ORDER =
        Comparator.comparingInt(Candidate::freeSlots).thenComparing(Preferences.EARLIEST);

    @Override
    public String name() {
      return "best-fit";
    }

    @Override
    public String summary() {
      return "Among the sites that start soonest, the one with the fewest slots to spare.";
    }

    @Override
    public Candidate choose(List<Candidate> candidates, Choice choice) {
      return Preferences.first(Preferences.amongEarliest(candidates, choice), ORDER, choice);
    }
  }

  /** Of the sites that start earliest, the one with the largest share free. */
  public static final class LeastLoaded implements SiteSelection {
    private static final Comparator<Candidate> ORDER =
        Comparator.<Candidate>comparingDouble(site -> -(double) site.freeSlots() / site.capacity())
            .thenComparing(Preferences.EARLIEST);

    @Override
    public String name() {
      return "least-loaded";
    }

    @Override
    public String summary() {
      return "Among the sites that start soonest, the one with the largest share free.";
    }

    @Override
    public Candidate choose(List<Candidate> candidates, Choice choice) {
      return Preferences.first(Preferences.amongEarliest(candidates, choice), ORDER, choice);
    }
  }

  /** The earliest end. */
  public static final class Fastest implements SiteSelection {
    @Override
    public String name() {
      return "fastest";
    }

    @Override
    public String summary() {
      return "The site that finishes the work first, given its speed.";
    }

    @Override
    public Candidate choose(List<Candidate> candidates, Choice choice) {
      long workMs = Math.min(choice.demand().getDurationMs(), Times.LONGEST);
      return Collections.min(
          candidates,
          Comparator.<Candidate>comparingDouble(site -> site.startMs() + workMs / site.speed())
              .thenComparing(Preferences.EARLIEST));
    }
  }

  /** Any site, as a baseline for experiments. */
  public static final class RandomSite implements SiteSelection {
    @Override
    public String name() {
      return "random";
    }

    @Override
    public String summary() {
      return "Any site that can start soon or, failing that, any that fits. A baseline.";
    }

    @Override
    public Candidate choose(List<Candidate> candidates, Choice choice) {
      return Preferences.random(candidates, choice);
    }
  }
}
