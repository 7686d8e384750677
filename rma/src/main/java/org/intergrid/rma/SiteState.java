package org.intergrid.rma;

import com.google.protobuf.Message;
import java.util.List;
import java.util.Objects;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.hosting.PolicyBook;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.wire.AgentChanged;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.ImageCached;
import org.intergrid.protocol.wire.NodesSetAside;
import org.intergrid.protocol.wire.OfferRenewalPlanned;
import org.intergrid.protocol.wire.ReviewPlanned;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SiteConfigured;
import org.intergrid.protocol.wire.SiteOrderChanged;
import org.intergrid.protocol.wire.SiteSnapshot;
import org.intergrid.protocol.wire.SlotsSetAside;
import org.intergrid.protocol.wire.SlurmPassesPlanned;
import org.intergrid.rma.assertions.AssertionBook;
import org.intergrid.rma.jobs.JobBook;
import org.intergrid.rma.jobs.JobWork;
import org.intergrid.rma.leases.HoldBook;
import org.intergrid.rma.leases.ImageCache;
import org.intergrid.rma.site.AgentBook;
import org.intergrid.rma.site.CapacityBook;
import org.intergrid.rma.site.SiteSettings;

/** All that a site knows. It passes each event to the book that the event is about. */
final class SiteState {
  final SiteSettings settings = new SiteSettings();
  final CapacityBook capacity = new CapacityBook();
  final PolicyBook policies = new PolicyBook(this::runningJobs);
  final JobBook jobs = new JobBook(capacity, policies);
  final JobWork jobWork = new JobWork(settings, jobs);
  final HoldBook holds = new HoldBook(capacity);
  final AssertionBook assertions = new AssertionBook();
  final ImageCache images = new ImageCache();
  final AgentBook agent = new AgentBook(settings);

  private List<Work> runningJobs() {
    return jobWork.running();
  }

  long nextWakeMs() {
    return Math.min(
        Math.min(jobs.nextWakeMs(), holds.nextWakeMs()),
        Math.min(assertions.nextWakeMs(), Math.min(capacity.healthDueMs(), agent.silentAtMs())));
  }

  void apply(Message event, long atMs) {
    capacity.forget(atMs);
    // Local jobs make most of the events, and never touch the grid's share.
    if (jobs.apply(event, atMs)) {
      assertions.planChanged(atMs);
      return;
    }
    capacity.forgetShare(atMs);
    long returnsBefore = holds.returnCount();
    if (holds.apply(event, atMs)) {
      // Waiting jobs may now be planned into the slots that a hold has left, and out of others.
      // At a site with nodes the next assertion also has the gateway try again what was refused.
      if (holds.returnCount() != returnsBefore && (jobs.hasWaiting() || capacity.nodes() != null)) {
        assertions.planChanged(atMs);
      }
      return;
    }
    if (assertions.apply(event)) {
      return;
    }
    if (event instanceof SlotsSetAside changed) {
      capacity.apply(changed);
    } else if (event instanceof ReviewPlanned review) {
      jobs.apply(review);
    } else if (event instanceof SlurmPassesPlanned passes) {
      jobs.apply(passes);
    } else if (event instanceof OfferRenewalPlanned renewal) {
      jobs.apply(renewal);
    } else if (event instanceof NodesSetAside aside) {
      setAside(aside);
    } else if (event instanceof SiteOrderChanged changed) {
      settings.setFault(changed.getCause());
    } else if (event instanceof ImageCached cached) {
      images.use(cached.getImage(), settings.config().getImageCacheBytes());
    } else if (event instanceof CapacityChanged changed) {
      capacity.apply(changed);
    } else if (event instanceof AgentChanged changed) {
      agent.apply(changed);
    } else if (event instanceof SiteConfigured configured) {
      configure(configured.getConfig());
    } else if (!policies.apply(event, atMs)) {
      throw new IllegalArgumentException("not a site's event: " + Wire.typeOf(event));
    }
  }

  private void configure(SiteConfig config) {
    settings.configure(config);
    capacity.configure(config);
    jobs.configure(config);
    holds.configure(config);
    capacity.planLocalJobsOn(
        config.getPreemption() ? jobs.planAlone(capacity.usable()) : capacity.free());
  }

  private void setAside(NodesSetAside aside) {
    Objects.requireNonNull(capacity.nodes()).divide(settings.config(), aside);
    jobs.configure(settings.config());
  }

  SiteSnapshot snapshot() {
    SiteSnapshot.Builder snapshot =
        SiteSnapshot.newBuilder()
            .setConfig(settings.config())
            .setFault(settings.fault())
            .setAssertions(assertions.snapshot())
            .addAllImages(images.oldestFirst());
    capacity.snapshot(snapshot);
    jobs.snapshot(snapshot);
    holds.snapshot(snapshot);
    agent.snapshot(snapshot);
    policies.snapshot().ifPresent(snapshot::setPolicies);
    return snapshot.build();
  }

  void restore(SiteSnapshot snapshot) {
    configure(snapshot.getConfig());
    settings.setFault(snapshot.getFault());
    capacity.restore(snapshot);
    if (snapshot.hasNodesAside()) {
      setAside(snapshot.getNodesAside());
    }
    assertions.restore(snapshot.getAssertions());
    snapshot.getImagesList().forEach(image -> images.use(image, Long.MAX_VALUE));
    jobs.restore(snapshot);
    holds.restore(snapshot);
    agent.apply(snapshot.getAgent());
    policies.restore(snapshot.getPolicies());
  }
}
