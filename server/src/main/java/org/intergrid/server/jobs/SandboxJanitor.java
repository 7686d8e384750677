package org.intergrid.server.jobs;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.broker.wire.FilesInUse;
import org.intergrid.broker.wire.FindFiles;
import org.intergrid.broker.wire.FindJobs;
import org.intergrid.broker.wire.JobNotice;
import org.intergrid.broker.wire.JobRecord;
import org.intergrid.broker.wire.JobsFound;
import org.intergrid.drivers.files.FolderFileStore;
import org.intergrid.drivers.host.Daemons;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.time.Times;
import org.intergrid.server.http.Problem;
import org.intergrid.server.peering.PeerFiles;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends done jobs' output on to their URLs, and deletes the files of pruned jobs. */
public final class SandboxJanitor implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SandboxJanitor.class);
  private static final long SENDING_PERIOD_MS = Times.SECOND;
  private static final long PRUNING_PERIOD_MS = 10 * Times.MINUTE;
  private static final int PAGE = 100;

  /** A file is stored before any job's record names it. */
  private static final Duration GRACE = Duration.ofHours(1);

  private interface Chore {
    void run() throws IOException;
  }

  private record Setback(Instant until, Duration pause) {}

  private final Brokers brokers;
  private final FolderFileStore files;
  private final PeerFiles peerFiles;
  private final Map<String, Setback> setbacks = new HashMap<>();
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(Daemons.named("sandboxes"));

  public SandboxJanitor(Brokers brokers, FolderFileStore files, PeerFiles peerFiles) {
    this.brokers = brokers;
    this.files = files;
    this.peerFiles = peerFiles;
  }

  public void start() {
    long periodMs = PRUNING_PERIOD_MS;
    for (String grid : brokers.components.grids()) {
      BrokerConfig config = brokers.config(grid);
      periodMs = Math.min(periodMs, Math.max(Times.SECOND, config.getPruneAfterMs()));
      if (config.getAllowedHostsCount() > 0) {
        every(SENDING_PERIOD_MS, () -> sendAll(grid, new OutputSender(config, files)));
      }
    }
    every(periodMs, this::prune);
  }

  private void every(long periodMs, Chore chore) {
    Runnable guarded =
        () -> {
          try {
            chore.run();
          } catch (IOException | RuntimeException e) {
            LOG.info("Work on sandboxes is put off: {}", e.toString());
          }
        };
    thread.scheduleWithFixedDelay(guarded, periodMs, periodMs, TimeUnit.MILLISECONDS);
  }

  private void prune() throws IOException {
    Instant before = Instant.now().minus(GRACE);
    Set<String> keep = new HashSet<>(peerFiles.prune(before));
    for (String grid : brokers.components.grids()) {
      FindFiles.Builder question = FindFiles.newBuilder();
      List<String> page;
      do {
        page = brokers.ask(grid, question.build(), FilesInUse.class).getDigestsList();
        keep.addAll(page);
        page.forEach(question::setAfter);
      } while (!page.isEmpty());
    }
    files.prune(keep, before);
  }

  private void sendAll(String grid, OutputSender sender) {
    Instant now = Instant.now();
    setbacks.values().removeIf(setback -> setback.until.plus(GRACE).isBefore(now));
    FindJobs.Builder question = FindJobs.newBuilder().setUndelivered(true).setLimit(PAGE);
    for (boolean more = brokers.components.host().isOldest(); more; ) {
      JobsFound found = brokers.find(grid, question);
      for (JobRecord job : found.getJobsList()) {
        question.setAfter(job.getOrder().getId());
        Setback setback = setbacks.get(job.getOrder().getId());
        if (setback == null || setback.until.isBefore(now)) {
          JobNotice notice = send(job, sender);
          Problem.await(
              brokers
                  .components
                  .host()
                  .send(Address.client("sandboxes"), Address.broker(grid), notice));
        }
      }
      more = found.getMore();
    }
  }

  private JobNotice send(JobRecord job, OutputSender sender) {
    JobNotice notice = sender.send(job);
    if (notice.getPassing()) {
      Setback last = setbacks.get(notice.getId());
      Duration pause = last == null ? Duration.ofSeconds(10) : last.pause.multipliedBy(2);
      setbacks.put(notice.getId(), new Setback(Instant.now().plus(pause), pause));
    }
    return notice;
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
