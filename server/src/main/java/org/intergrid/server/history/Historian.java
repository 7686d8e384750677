package org.intergrid.server.history;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.intergrid.cluster.history.HistoryReader;
import org.intergrid.cluster.history.HistoryWriter;
import org.intergrid.cluster.history.JournalTrimmer;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.live.Subscription;
import org.intergrid.cluster.live.wire.Settled;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.HistoryHead;
import org.intergrid.server.directory.Components;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the history, on whichever node is oldest. In each round it has every entity journal all
 * that it did as far as the present, and then takes those events.
 *
 * <p>Akka Projections would give each entity's events by themselves, or all by tag. The auditor
 * needs all entities' in an order that respects causes, which neither gives.
 */
public final class Historian implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Historian.class);

  /** After this, the history goes on without an entity. Its events are added when they come. */
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private static final Duration BETWEEN_TRIMS = Duration.ofSeconds(15);
  private static final Duration LONGEST_BETWEEN_OPENINGS = Duration.ofHours(1);

  private final Components components;
  private final Journal journal;
  private final HistoryHead scenario;
  private final Duration retention;
  private final Set<Address> entities;
  private final JournalTrimmer trimmer;
  private final WorkWatch work = new WorkWatch();
  private final RoundPace pace = new RoundPace();
  private final Subscription wishes;
  private @Nullable HistoryKeeper keeper;
  private long allAnsweredNs = System.nanoTime();
  private long trimmedNs = System.nanoTime();

  /** The journal is for this alone. The scenario is what a report is to say of the deployment. */
  public Historian(
      Components components,
      List<Address> declared,
      Journal journal,
      HistoryHead scenario,
      Duration retention) {
    this.components = components;
    this.journal = journal;
    this.scenario = scenario;
    this.retention = retention;
    entities = new LinkedHashSet<>(declared);
    entities.addAll(List.of(Address.DIRECTORY, Address.FAULT_LOG));
    trimmer = new JournalTrimmer(journal);
    wishes = components.host().attach(RoundPace.ADDRESS, (from, wish) -> pace.onMessage(wish));
  }

  public void start() {
    Thread thread = new Thread(this::run, "historian");
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    long begunNs;
    do {
      begunNs = System.nanoTime();
      try {
        if (components.host().isOldest()) {
          round();
        } else {
          keeper = null;
          allAnsweredNs = System.nanoTime();
        }
      } catch (RuntimeException e) {
        keeper = null;
        if (!pace.isClosed()) {
          LOG.warn("The history is held up: {}", e.toString());
        }
      }
    } while (pause(Duration.ofNanos(System.nanoTime() - begunNs)));
  }

  private void round() {
    // Messages can still be taken in the present millisecond.
    long untilMs = components.host().nowMs() - 1;
    Map<Address, Settled> answers = settle(untilMs);
    boolean all = answers.size() == entities.size();
    work.note(answers, all, System.nanoTime());
    if (all) {
      allAnsweredNs = System.nanoTime();
    } else if (keeper == null && new HistoryReader(journal).status().isEmpty()) {
      return;
    } else if (System.nanoTime() - allAnsweredNs < PATIENCE.toNanos()) {
      return;
    }
    HistoryKeeper current = keeper != null ? keeper : takeOver(untilMs);
    keeper = current;
    for (Address entity : entities) {
      Settled answer = answers.get(entity);
      current.expect(entity, answer == null ? Long.MAX_VALUE : answer.getRows());
    }
    current.takeUntil(untilMs, work);
    if (System.nanoTime() - trimmedNs > BETWEEN_TRIMS.toNanos()) {
      trimmedNs = System.nanoTime();
      trimmer.trim(current.storedCursors());
      new HistoryWriter(journal).forgetBefore(Instant.now().minus(retention));
    }
  }

  /** The answers of the entities that gave one. */
  private Map<Address, Settled> settle(long untilMs) {
    components.siteNames().forEach(site -> entities.add(Address.site(site)));
    Map<Address, Settled> answers = new ConcurrentHashMap<>();
    entities.stream()
        .map(
            entity ->
                components
                    .host()
                    .settle(entity, untilMs)
                    .thenAccept(answer -> answers.put(entity, answer))
                    .exceptionally(silence -> null))
        .toList()
        .forEach(CompletableFuture::join);
    return answers;
  }

  private HistoryKeeper takeOver(long nowMs) {
    HistoryCopy.describe(journal, scenario);
    if (new HistoryReader(journal).status().isEmpty()) {
      new HistoryWriter(journal).begin(HistoryKeeper.firstOpening(journal, nowMs));
    }
    Duration quarter = retention.dividedBy(4);
    return new HistoryKeeper(
        journal,
        quarter.compareTo(LONGEST_BETWEEN_OPENINGS) < 0 ? quarter : LONGEST_BETWEEN_OPENINGS);
  }

  /** Returns false once closed. */
  private boolean pause(Duration lastRound) {
    try {
      return pace.pause(entities.size(), lastRound);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  @Override
  public void close() {
    wishes.close();
    pace.close();
  }
}
