package org.intergrid.server.relay;

import com.google.protobuf.Message;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.intergrid.cluster.live.LiveHost;
import org.intergrid.cluster.live.Subscription;
import org.intergrid.drivers.AgentDriver;
import org.intergrid.drivers.Drivers;
import org.intergrid.drivers.files.FileStore;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.lifecycle.HoldLifeCycle;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.protocol.wire.SiteSnapshot;
import org.intergrid.server.directory.SiteSlotType;
import org.intergrid.server.http.Problem;
import org.intergrid.sim.scenario.Site;

/** What one node keeps for one site's agent. All that must last is the site's own state. */
final class SiteRelay implements Closeable {
  private static final long LONGEST_WAIT_MS = 10 * Times.SECOND;

  final String site;
  final AgentDriver terms;
  final SiteSlotType slotType;

  private final LiveHost host;
  private final FileStore files;
  private final Path scratch;
  private final Subscription attachment;
  private final Map<String, LeaseUploads> uploads = new ConcurrentHashMap<>();
  private volatile OrderMailbox mailbox = new OrderMailbox();
  private boolean closed;

  SiteRelay(Site declared, LiveHost host, FileStore files, Path scratch) {
    site = declared.name();
    terms = Drivers.agentTerms(Objects.requireNonNull(declared.driver()));
    slotType = new SiteSlotType(host, declared);
    this.host = host;
    this.files = files;
    this.scratch = scratch;
    mailbox.close();
    attachment =
        host.attach(
            Address.driver(site),
            (from, order) -> {
              slotType.onOrder(order);
              mailbox.add(order);
            });
  }

  /** How long a call for orders is held. Several fit into the silence that is allowed. */
  Duration longestWait() {
    return Duration.ofMillis(Math.min(LONGEST_WAIT_MS, terms.silentAfterMs() / 4));
  }

  /** The open mailbox, if it has this id. */
  Optional<OrderMailbox> mailbox(String id) {
    return Optional.of(mailbox).filter(open -> open.id.equals(id) && !open.isClosed());
  }

  synchronized OrderMailbox newMailbox() {
    if (closed) {
      throw new Problem(503, "this node is shutting down");
    }
    mailbox.close();
    mailbox = new OrderMailbox();
    return mailbox;
  }

  private SiteSnapshot snapshot() {
    return (SiteSnapshot) Problem.await(host.snapshot(Address.site(site)));
  }

  /** Whether one of the site's leases is waiting for an input. */
  boolean awaitsInput(String digest) {
    return snapshot().getHoldsList().stream()
        .flatMap(hold -> DriverMessages.filesIn(hold).stream())
        .anyMatch(file -> file.getDigest().equals(digest));
  }

  /**
   * The leases that may yet have output: the site's own, and those that were cut short and whose
   * reports wait for it. The uploads of all others are forgotten.
   */
  Set<String> leases() throws IOException {
    // An upload that begins after the snapshot is not in it, and must not be judged by it.
    Set<String> ended = new HashSet<>(uploads.keySet());
    SiteSnapshot snapshot = snapshot();
    Set<String> leases = new HashSet<>();
    snapshot.getHoldsList().stream()
        .filter(hold -> HoldLifeCycle.isLease(hold.getPhase()))
        .forEach(lease -> leases.add(lease.getId()));
    snapshot.getDeferredReportsList().forEach(waiting -> leases.add(waiting.getReport().getId()));
    ended.removeAll(leases);
    for (String lease : ended) {
      LeaseUploads left = uploads.remove(lease);
      if (left != null) {
        left.close();
      }
    }
    return leases;
  }

  /** Only for a lease that the site has. */
  LeaseUploads uploadsOf(String lease) {
    return uploads.computeIfAbsent(
        lease, unused -> new LeaseUploads(files, scratch, terms.maxUploadBytes()));
  }

  /** The digests of the files that an answer names, and that have not been sent for its lease. */
  List<String> missingFrom(Message answer) throws IOException {
    Set<String> missing = new LinkedHashSet<>();
    for (SandboxFile file : DriverMessages.filesIn(answer)) {
      if (!uploadsOf(DriverMessages.leaseOf(answer)).has(file)) {
        missing.add(file.getDigest());
      }
    }
    return List.copyOf(missing);
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    attachment.close();
    mailbox.close();
    for (LeaseUploads unfinished : uploads.values()) {
      unfinished.close();
    }
  }
}
