package org.intergrid.sim.scenario;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.intergrid.engine.network.MessageStep;
import org.intergrid.engine.network.UnusedStep;
import org.intergrid.protocol.hosting.IdleSite;
import org.intergrid.protocol.hosting.QueueOrders;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.rules.LocalSlots;
import org.intergrid.protocol.time.SlotProfile;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.sim.results.Figures;
import org.intergrid.sim.scenario.messages.MessageKind;
import org.intergrid.sim.scenario.workloads.Arrivals;
import org.intergrid.sim.scenario.workloads.WorkloadEntry;
import org.intergrid.sim.scenario.yaml.Place;

/** Finds what is allowed, but is probably not what the scenario's author meant. */
final class Warnings {
  /** Idle windows that reach no further than this are taken to be what their author meant. */
  private static final long HARMLESS_HORIZON_MS = Times.HOUR;

  private Warnings() {}

  static List<String> of(Scenario scenario, Collection<Arrivals> workloads) {
    // The copies that a count makes share one entry, and so one warning.
    Map<WorkloadEntry, List<Arrivals>> copies = new IdentityHashMap<>();
    workloads.forEach(one -> copies.computeIfAbsent(one.entry(), x -> new ArrayList<>()).add(one));
    ReachableSlots reachable = new ReachableSlots(scenario);
    Map<String, Site> sites = new HashMap<>();
    scenario.sites().forEach(site -> sites.put(site.name(), site));
    List<String> warnings = new ArrayList<>(scenario.policyWarnings());
    Set<String> ofLogs = new HashSet<>();
    for (Arrivals arrivals : workloads) {
      for (String text : arrivals.jobs().warnings()) {
        if (ofLogs.add(text)) {
          warnings.add(warning(arrivals.entry().place(), "%s", text));
        }
      }
      List<Arrivals> all = copies.remove(arrivals.entry());
      if (all != null) {
        check(all, reachable, warnings);
        Site site = arrivals.local() ? sites.get(arrivals.owner().name()) : null;
        if (site != null) {
          checkWindows(arrivals, site.config(), scenario.policies(), warnings);
        }
      }
    }
    checkQueueOrders(scenario, workloads, warnings);
    checkCentralClouds(scenario, warnings);
    UnequalLogs.warning(scenario, workloads).ifPresent(warnings::add);
    for (Script.Request request : scenario.script().requests()) {
      check(request, scenario, reachable, warnings);
    }
    scenario
        .brokering()
        .jobsTooLate()
        .forEach((place, name) -> warnings.add(neverSubmitted(place, "job", name)));
    return warnings;
  }

  /** A line for each of the steps, which have found no message. */
  static List<String> ofUnused(List<UnusedStep> steps) {
    return steps.stream().map(Warnings::tookNothing).toList();
  }

  private static String tookNothing(UnusedStep unused) {
    MessageStep step = unused.step();
    String hint = "";
    if (!unused.nearMiss().isEmpty()) {
      hint = "; one went from " + unused.nearMiss().get(0) + " to " + unused.nearMiss().get(1);
    } else if (step.kind().equals(MessageKind.ASSERTION.word())) {
      hint = "; first assertions are sent before 0s, so take a renewal, or let the site join later";
    }
    return Figures.printable(
        "%s: warning: this %s step took nothing: no such %s was left for it from %s %s%s"
            .formatted(
                step.place(),
                step.mishap().word(),
                step.kind(),
                Figures.duration(step.startMs()),
                step.endMs() == Times.NEVER ? "on" : "to " + Figures.duration(step.endMs()),
                hint));
  }

  /** Beside a peered run, such a baseline would seem to save both time and money. */
  private static void checkCentralClouds(Scenario scenario, List<String> warnings) {
    List<String> clouds = scenario.grids().stream().filter(Grid::cloud).map(Grid::name).toList();
    if (scenario.central() != null && !clouds.isEmpty()) {
      warnings.add(
          Figures.printable(
              "warning: the central gateway uses the clouds (%s) as readily as any site, and pays nothing; for a baseline over owned slots, add 'clouds: []'"
                  .formatted(String.join(", ", clouds))));
    }
  }

  /** The key has one name at a site and at a gateway, so it is easily written at the wrong one. */
  private static void checkQueueOrders(
      Scenario scenario, Collection<Arrivals> workloads, List<String> warnings) {
    boolean misplaced =
        !workloads.isEmpty()
            && scenario.grids().stream()
                .anyMatch(grid -> !QueueOrders.isFirstCome(grid.gateway().getQueueOrder()))
            && workloads.stream().allMatch(Arrivals::local)
            && scenario.script().requests().isEmpty()
            && scenario.sites().stream()
                .noneMatch(
                    site -> site.config().hasQueueOrder() || site.config().hasOverflowAfterMs());
    if (misplaced) {
      warnings.add(
          warning(
              workloads.iterator().next().entry().place(),
              "these jobs go first come: 'queue-order' in a grid or at the top orders requests at the gateway; write it in the site to order local jobs"));
    }
  }

  /** Goes through as few jobs as it can, because every run waits for it. */
  private static void check(
      List<Arrivals> copies, ReachableSlots reachable, List<String> warnings) {
    Set<Long> tried = new HashSet<>();
    for (Arrivals arrivals : copies) {
      long slots = reachable.of(arrivals);
      boolean drawn = arrivals.entry().source() instanceof WorkloadEntry.Draw;
      if (drawn ? arrivals.widest() <= slots : !tried.add(slots)) {
        continue;
      }
      WorkloadSurvey survey = WorkloadSurvey.of(arrivals, slots);
      Place place = arrivals.entry().place();
      if (survey.jobs() == 0) {
        warnings.add(warning(place, "the workload of %s has no jobs", survey.owner()));
        return;
      } else if (survey.tooWide() > 0) {
        warnings.add(
            warning(
                place,
                "%,d of the %,d jobs of %s fit nowhere and will be rejected: %s at most %,d slots%s",
                survey.tooWide(),
                survey.jobs(),
                survey.owner(),
                survey.local() ? "a local job there can have" : "such a request can get",
                slots,
                copies.size() > 1 ? "; the same may hold for the other copies" : ""));
        return;
      }
    }
  }

  /**
   * A policy that sets idle slots aside every period, plug-ins too, keeps an idle site's slots from
   * its own jobs for a whole horizon.
   */
  private static void checkWindows(
      Arrivals arrivals, SiteConfig site, Policies policies, List<String> warnings) {
    if (!site.hasProvisioning()) {
      return;
    }
    ProvisioningPolicy policy = IdleSite.provisioning(policies, site);
    if (!LocalSlots.yieldToShare(site, policy)
        || policy.periodMs() == 0
        || policy.horizonMs() <= HARMLESS_HORIZON_MS
        // A job that overflows can lease the slots that are set aside.
        || (site.hasOverflowAfterMs() && site.getOverflowAfterMs() <= HARMLESS_HORIZON_MS)) {
      return;
    }
    int slots = site.getSlots();
    long horizonMs = policy.horizonMs();
    SlotProfile offered = SlotProfile.of(policy.offer(0, horizonMs, slots, new SlotProfile(slots)));
    int setAside = Math.min(policy.capacity(slots), offered.min(0, horizonMs));
    if (setAside <= policy.standingShare(slots)) {
      return;
    }
    WorkloadSurvey survey = WorkloadSurvey.of(arrivals, slots - setAside);
    if (survey.tooWide() > 0) {
      warnings.add(
          warning(
              arrivals.entry().place(),
              "%,d of the %,d jobs of %s can wait %s on an empty site: '%s' sets %,d of its %,d"
                  + " slots aside that far ahead; shorten its horizon, or use 'estimates' or"
                  + " 'preemption'",
              survey.tooWide(),
              survey.jobs(),
              survey.owner(),
              Figures.duration(horizonMs),
              policy.name(),
              setAside,
              slots));
    }
  }

  private static void check(
      Script.Request request, Scenario scenario, ReachableSlots reachable, List<String> warnings) {
    RequestSpec spec = request.spec();
    int least = spec.getMinSlots() > 0 ? spec.getMinSlots() : spec.getSlots();
    long most = reachable.forRequest(request.grid(), spec);
    if (request.atMs() >= scenario.untilMs()) {
      warnings.add(neverSubmitted(request.place(), "request", request.name()));
    } else if (least > most) {
      warnings.add(
          warning(
              request.place(),
              "request '%s' fits nowhere and will be rejected: it needs %,d slots, and can get at"
                  + " most %,d",
              request.name(),
              least,
              most));
    }
  }

  private static String neverSubmitted(Place place, String kind, String name) {
    return warning(
        place, "%s '%s' is never submitted: nothing arrives from 'until' on", kind, name);
  }

  private static String warning(Place place, String format, Object... values) {
    return place + ": warning: " + String.format(Locale.ROOT, format, values);
  }
}
