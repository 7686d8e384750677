package org.intergrid.broker.matching;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.intergrid.broker.catalogue.JobNeeds;
import org.intergrid.broker.catalogue.QueueRoute;
import org.intergrid.broker.catalogue.RouteProbe;
import org.intergrid.broker.catalogue.Routing;
import org.intergrid.broker.catalogue.SiteCatalogue;
import org.intergrid.broker.catalogue.Submitter;
import org.intergrid.broker.classad.Evaluator;
import org.intergrid.broker.classad.Expr;
import org.intergrid.broker.classad.Parser;
import org.intergrid.broker.classad.Printer;
import org.intergrid.broker.classad.Value;
import org.intergrid.broker.language.JobFiles;
import org.intergrid.broker.sums.DataSets;
import org.intergrid.broker.sums.SumsJobs;
import org.intergrid.broker.text.SourceText;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.broker.wire.CatalogueQueue;
import org.intergrid.broker.wire.JobDescription;
import org.intergrid.broker.wire.KnownUser;
import org.intergrid.broker.wire.PlaceJob;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.SiteStanding;
import org.intergrid.text.Wildcards;
import org.jspecify.annotations.Nullable;

/** Finds the queues for a job, among the sites that one broker can reach. */
public final class Matchmaker {
  /** Most data first, then queues that have not lost the job, then by Rank. */
  static final Comparator<Match> MERIT =
      comparingInt((Match match) -> -match.data().size())
          .thenComparing(Match::shunned)
          .thenComparingDouble(match -> -match.rank());

  private static final long MOST_STEPS = 5_000_000;
  private static final Expr.Attributes NONE = Expr.Attributes.of(List.of());

  private final BrokerConfig config;
  private final SiteCatalogue catalogue;
  private final ReplicaCatalogue replicas;
  private final Set<String> realSites;
  private final Map<String, KnownUser> users = new HashMap<>();
  private final Map<String, Expr.Attributes> siteAttributes = new HashMap<>();

  /** With the scenario's replicas alone. */
  public Matchmaker(BrokerConfig config) {
    this(config, new ReplicaCatalogue(config.getReplicasList(), Map.of()));
  }

  public Matchmaker(BrokerConfig config, ReplicaCatalogue replicas) {
    this.config = config;
    catalogue = new SiteCatalogue(config.getCatalogue());
    this.replicas = replicas;
    realSites = new HashSet<>(config.getRealSitesList());
    config.getUsersList().forEach(user -> users.put(user.getName(), user));
    config.getSiteAttributesMap().forEach((site, text) -> siteAttributes.put(site, parse(text)));
  }

  public SiteCatalogue catalogue() {
    return catalogue;
  }

  public ReplicaCatalogue replicas() {
    return replicas;
  }

  /** Splits a user's requests over data sets by this broker's catalogues. */
  public JobFiles.Splitting splitting(String submission, String user, RouteProbe probe) {
    return (request, lists) ->
        SumsJobs.split(
            request,
            submission,
            DataSets.of(replicas.files(), lists),
            catalogue,
            submitter(user, config.getGrid()),
            probe);
  }

  /** A user's roles and own site, for a job submitted in this grid. */
  private Submitter submitter(String user, String grid) {
    KnownUser known = users.getOrDefault(user, KnownUser.getDefaultInstance());
    return new Submitter(
        Set.copyOf(known.getRolesList()), known.getSite().isEmpty() ? grid : known.getSite());
  }

  /** Matches a job. {@code random} gives a number in [0, 1) for a key. */
  public Matches match(
      PlaceJob job,
      List<SiteStanding> sites,
      RouteProbe probe,
      long nowMs,
      ToDoubleFunction<String> random) {
    for (String name : job.getOrder().getDescription().getInputDataList()) {
      if (replicas.find(name).isEmpty()) {
        return Matches.none("the replica catalogue has no " + name);
      }
    }
    try {
      return new Search(job, nowMs, random).over(sites, probe);
    } catch (BadInput e) {
      return Matches.none(String.valueOf(e.getMessage()));
    }
  }

  public static boolean isDown(SiteStanding site) {
    return site.getCapacity() == 0 || (site.getDegraded() && !site.hasWaitMs());
  }

  private static Expr.Attributes parse(String text) {
    return text.isEmpty() ? NONE : Parser.record(new SourceText("Requirements and Rank", text));
  }

  private final class Search {
    private final PlaceJob placing;
    private final JobDescription job;
    private final Value.Ad ad;
    private final long nowMs;
    private final ToDoubleFunction<String> random;
    private final List<Match> found = new ArrayList<>();
    private final List<Match> down = new ArrayList<>();
    private final List<String> ruledOut = new ArrayList<>();
    private boolean unanswered;
    private long steps;
    private int draws;

    Search(PlaceJob placing, long nowMs, ToDoubleFunction<String> random) {
      this.placing = placing;
      this.job = placing.getOrder().getDescription();
      this.ad = new Value.Ad(parse(job.getClassAd()));
      this.nowMs = nowMs;
      this.random = random;
    }

    Matches over(List<SiteStanding> sites, RouteProbe probe) {
      Map<String, SiteStanding> listed = new HashMap<>();
      List<SiteStanding> unlisted = new ArrayList<>();
      for (SiteStanding site : sites) {
        Optional<String> misfit = misfit(site);
        if (misfit.isPresent()) {
          ruledOut.add(site.getSite() + ": " + misfit.get());
        } else if (catalogue.knows(site.getSite())) {
          listed.put(site.getSite(), site);
        } else {
          unlisted.add(site);
        }
      }
      routes(listed, probe);
      unlisted.forEach(site -> consider(site.getSite(), site, null));
      // The sort is stable, so the catalogue's own order settles what is left.
      found.sort(MERIT.thenComparing(match -> !match.free()));
      down.sort(MERIT);
      return new Matches(found, down, ruledOut, unanswered || !down.isEmpty());
    }

    private void routes(Map<String, SiteStanding> listed, RouteProbe probe) {
      JobNeeds needs =
          new JobNeeds(job.getWallMs(), job.getMemoryBytes(), job.getSlots(), List.of());
      Submitter who = submitter(placing.getOrder().getUser(), placing.getHome());
      // A site that its gateway knows to be down stays in the running, for when it is back.
      Routing routing =
          catalogue.route(
              needs,
              who,
              route ->
                  !listed.containsKey(route.site())
                      || isDown(listed.get(route.site()))
                      || probe.answers(route));
      for (QueueRoute route : routing.routes()) {
        SiteStanding site = listed.get(route.site());
        if (site != null) {
          consider(route.id(), site, route);
        }
      }
      for (Routing.Dropped dropped : routing.dropped()) {
        if (listed.containsKey(dropped.route().site())) {
          ruledOut.add(dropped.sentence());
          unanswered |= dropped.reason().equals(SiteCatalogue.FAILED_PROBE);
        }
      }
    }

    private Optional<String> misfit(SiteStanding site) {
      long memory = site.getSlotType().getMemoryBytes();
      if (!placing.getOrder().hasRunMs() && !realSites.contains(site.getSite())) {
        return Optional.of("it is simulated, and runs no programs");
      } else if (site.getCapacity() > 0 && site.getCapacity() < job.getSlots()) {
        return Optional.of("it gives the grid at most " + site.getCapacity() + " slots");
      } else if (memory > 0 && memory < job.getMemoryBytes()) {
        return Optional.of("its slots have only " + memory + " bytes of memory");
      }
      return Optional.empty();
    }

    private void consider(String id, SiteStanding site, @Nullable QueueRoute route) {
      CatalogueQueue queue = route == null ? CatalogueQueue.getDefaultInstance() : route.queue();
      Value.Ad glue = Glue.of(id, site, queue, siteAttributes.getOrDefault(site.getSite(), NONE));
      Evaluator evaluator =
          new Evaluator(glue, nowMs / Times.SECOND, () -> random.applyAsDouble(id + "#" + draws++));
      List<String> data = replicas.pathsAt(site.getSite(), job.getInputDataList());
      Optional<String> objection =
          unwanted(id, site.getSite(), data).or(() -> unmet(glue, evaluator));
      if (objection.isPresent()) {
        ruledOut.add(id + ": " + objection.get());
      } else {
        double rank = has("Rank") ? evaluator.attribute(ad, "Rank").number() : 0;
        Match match =
            new Match(
                id,
                site.getSite(),
                route,
                Double.isNaN(rank) ? Double.NEGATIVE_INFINITY : rank + 0.0,
                data,
                placing.getShunnedList().contains(id),
                site.getFreeSlots() >= job.getSlots());
        // This comes last, so that a job waits for a site that is down only if that suits it.
        if (isDown(site)) {
          down.add(match);
          ruledOut.add(id + ": " + (site.getFault().isEmpty() ? "it is down" : site.getFault()));
        } else {
          found.add(match);
        }
      }
      steps += evaluator.spent();
    }

    private Optional<String> unwanted(String id, String site, List<String> data) {
      List<String> names = List.of(id, site, Address.gridOf(site));
      if (placing.getExcludedList().contains(id)) {
        return Optional.of("it has turned the job down");
      } else if (job.getCandidatesCount() > 0
          && job.getCandidatesList().stream()
              .noneMatch(wanted -> names.stream().anyMatch(n -> Wildcards.matches(wanted, n)))) {
        return Optional.of("it is not among the job's candidates");
      } else if (job.getInputDataCount() > 0 && data.isEmpty()) {
        return Optional.of("it holds none of the input data");
      }
      return Optional.empty();
    }

    private Optional<String> unmet(Value.Ad glue, Evaluator evaluator) {
      if (steps > MOST_STEPS) {
        return Optional.of("Requirements and Rank took too much work before it was reached");
      }
      if (!job.getArchitecture().isEmpty()
          && evaluator.attribute(glue, Glue.ARCHITECTURE) instanceof Value.Text machine
          && !Glue.runs(machine.value(), job.getArchitecture())) {
        return Optional.of("its architecture is " + machine.value());
      }
      String system = Printer.plain(evaluator.attribute(glue, Glue.SYSTEM));
      if (!job.getOperatingSystem().isEmpty()
          && !job.getOperatingSystem().equalsIgnoreCase(system)) {
        return Optional.of("its operating system is " + system);
      }
      Value met = has("Requirements") ? evaluator.attribute(ad, "Requirements") : Value.of(true);
      boolean logical = met instanceof Value.Bool || met instanceof Value.Special;
      return met.isTrue()
          ? Optional.empty()
          : Optional.of("Requirements is " + (logical ? Printer.print(met) : "not true or false"));
    }

    private boolean has(String attribute) {
      return ad.attributes().get(attribute) != null;
    }
  }

  /** The time to book for a job in a queue. */
  public long wallMs(JobDescription job, Match match) {
    QueueRoute route = match.route();
    long limitMs = route == null ? 0 : route.queue().getMaxTimeMs();
    if (job.getWallMs() > 0) {
      return job.getWallMs();
    }
    return limitMs > 0 ? Math.min(limitMs, config.getWallMs()) : config.getWallMs();
  }
}
