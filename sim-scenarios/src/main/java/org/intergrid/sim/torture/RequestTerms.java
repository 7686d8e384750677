package org.intergrid.sim.torture;

import static org.intergrid.sim.results.Figures.duration;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.intergrid.engine.EventSink;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.AttemptLost;
import org.intergrid.protocol.wire.DveExtended;
import org.intergrid.protocol.wire.DveSubmitted;
import org.intergrid.protocol.wire.HomePart;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.protocol.wire.Outcome;
import org.intergrid.protocol.wire.PermissionReleased;
import org.intergrid.protocol.wire.PermissionsReceived;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.SiteConfigured;

/**
 * Holds each request to its own terms, which the invariants leave out. It remembers ended jobs too,
 * as only a small run can afford to.
 */
final class RequestTerms implements EventSink {
  private final Map<String, WatchedRequest> requests = new HashMap<>();
  private final Map<String, Long> siteMaxWaitsMs = new HashMap<>();
  private final Set<String> ended = new HashSet<>();
  private final Map<String, Long> costs = new HashMap<>();
  private final Map<String, Long> payments = new HashMap<>();

  /** The parts of a heterogeneous job share what is paid for it, so they count under its first. */
  private final Map<String, String> firstParts = new HashMap<>();

  /** For each permission of a request with a budget, the attempt that received it. */
  private final Map<String, AttemptCost> attempts = new HashMap<>();

  private static final class AttemptCost {
    long paid;
  }

  private static final class WatchedRequest {
    final RequestSpec spec;
    boolean restarted;
    boolean extended;

    AttemptCost attempt = new AttemptCost();

    WatchedRequest(RequestSpec spec) {
      this.spec = spec;
    }
  }

  @Override
  public void accept(long atMs, Address source, Message event) {
    if (event instanceof DveSubmitted e && e.getDve().getHomeSite().isEmpty()) {
      requests.put(e.getDve().getId(), new WatchedRequest(e.getDve().getSpec()));
    } else if (event instanceof DveSubmitted e) {
      List<HomePart> parts = e.getDve().getHomePartsList();
      parts.forEach(
          part ->
              firstParts.putIfAbsent(part.getJob().getId(), payer(parts.get(0).getJob().getId())));
    } else if (event instanceof SiteConfigured e && e.getConfig().hasMaxWaitMs()) {
      siteMaxWaitsMs.put(source.name(), e.getConfig().getMaxWaitMs());
    } else if (event instanceof AttemptLost e) {
      request(e.getId()).restarted = true;
      request(e.getId()).attempt = new AttemptCost();
    } else if (event instanceof DveExtended e) {
      request(e.getId()).extended |= e.getRefusal().isEmpty();
    } else if (event instanceof PermissionsReceived e && request(e.getId()).spec.hasBudget()) {
      e.getPermissionsList().forEach(one -> attempts.put(one.getId(), request(e.getId()).attempt));
    } else if (event instanceof PermissionReleased e && e.getBorrower().isEmpty()) {
      payments.merge(payer(e.getJobId()), e.getPaid(), Long::sum);
      checkBudget(e);
    } else if (event instanceof JobEnded e) {
      require(ended.add(e.getId()), e, "ended twice");
      costs.merge(payer(e.getId()), e.getCost(), Long::sum);
      if (e.getHomeSite().isEmpty()) {
        check(request(e.getId()), e);
      } else if (e.getRanAtHome() && e.getRetries() == 0) {
        long mostMs = siteMaxWaitsMs.getOrDefault(e.getHomeSite(), Times.NEVER);
        require(e.getStartMs() - e.getSubmitMs() <= mostMs, e, "started after its site's max-wait");
      }
    }
  }

  private void checkBudget(PermissionReleased payment) {
    AttemptCost attempt = attempts.get(payment.getId());
    if (attempt != null) {
      attempt.paid += payment.getPaid();
      if (attempt.paid > request(payment.getJobId()).spec.getBudget()) {
        throw new TrialFailure(
            "broken promise: an attempt of " + payment.getJobId() + " cost more than its budget");
      }
    }
  }

  private String payer(String id) {
    return firstParts.getOrDefault(id, id);
  }

  private WatchedRequest request(String id) {
    return requests.getOrDefault(id, new WatchedRequest(RequestSpec.getDefaultInstance()));
  }

  private static void check(WatchedRequest request, JobEnded end) {
    RequestSpec spec = request.spec;
    require(end.getRetries() <= spec.getRetries(), end, "had more retries than it was allowed");
    if (!end.hasStartMs()) {
      return;
    }
    String started = "started at " + duration(end.getStartMs());
    require(end.getStartMs() >= spec.getStartAtMs(), end, started + ", before its start-at");
    if (spec.hasMaxWaitMs() && !request.restarted) {
      long waitMs = end.getStartMs() - end.getSubmitMs();
      require(waitMs <= spec.getMaxWaitMs(), end, started + ", after its max-wait");
    }
    if (request.extended || spec.getDurationMs() == Times.NEVER) {
      return;
    }
    if (spec.hasDeadlineMs() && end.getOutcome() == Outcome.COMPLETED) {
      require(end.getEndMs() <= spec.getDeadlineMs(), end, "completed after its deadline");
    }
  }

  private static void require(boolean kept, JobEnded end, String otherwise) {
    if (!kept) {
      throw new TrialFailure("broken promise: " + end.getId() + " " + otherwise);
    }
  }

  /** Each job's cost must be what its gateway paid for it. */
  void finish() {
    for (String id : costs.keySet().stream().sorted().toList()) {
      long cost = costs.getOrDefault(id, 0L);
      long paid = payments.getOrDefault(id, 0L);
      if (cost != paid) {
        throw new TrialFailure(
            "broken promise: " + id + " cost " + cost + " millionths, but " + paid + " were paid");
      }
    }
  }
}
