package org.intergrid.cluster.stepped;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.KeptSnapshot;
import org.intergrid.cluster.wire.Placement;
import org.intergrid.cluster.wire.StepGrant;
import org.intergrid.cluster.wire.Turn;
import org.intergrid.protocol.time.Times;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The stepping rules without Akka: any placement, any order of delivery, a crash at any point. */
class SteppingTest {
  private static final int[] TURNS_AHEAD = {0, 3, 40, 500};

  static IntStream seeds() {
    return IntStream.rangeClosed(1, 40);
  }

  private final List<Gossip.Heard> heard = new ArrayList<>();
  private final Map<List<Integer>, Deque<Runnable>> links = new HashMap<>();
  private Random random;
  private Gossip model;
  private ShardLayout layout;
  private DurableCopy[] kept;
  private LocalComponents[] locals;
  private StepGrant[] grants;
  private StepPlanner planner;

  @ParameterizedTest
  @MethodSource("seeds")
  void nodesRecordWhatOneProcessDoes(int seed) {
    random = new Random(seed);
    model = new Gossip(seed, 1 + seed % 5, 0);
    layout = new ShardLayout(model.addresses(), 3, seed % 3 == 0);
    kept = new DurableCopy[layout.size()];
    for (int rank = 0; rank < kept.length; rank++) {
      kept[rank] = restored(rank, KeptSnapshot.getDefaultInstance());
    }
    beginEpoch(0);
    for (long checkpoint = 1; planner.work() > 0; checkpoint++) {
      for (int steps = 1 + random.nextInt(40); steps > 0 && planner.work() > 0; steps--) {
        step(Times.NEVER);
      }
      long cutMs = planner.reachedMs();
      if (random.nextBoolean()) {
        // Some batches are written, and then the epoch fails.
        save(checkpoint, cutMs, 0.5);
        beginEpoch(checkpoint - 1);
      }
      save(checkpoint, cutMs, 1);
      if (random.nextBoolean()) {
        beginEpoch(checkpoint);
      }
    }
    List<Gossip.Heard> expected = model.reference();
    heard.sort(Comparator.comparingLong(Gossip.Heard::atMs).thenComparing(Gossip.Heard::source));
    assertThat(expected).hasSizeGreaterThan(200);
    assertThat(heard.subList(0, expected.size())).isEqualTo(expected);
  }

  private DurableCopy restored(int rank, KeptSnapshot snapshot) {
    return new DurableCopy(() -> model.create(layout.address(rank)), snapshot);
  }

  private void beginEpoch(long checkpoint) {
    int nodes = 1 + random.nextInt(4);
    int[] nodeOfShard = random.ints(layout.size(), 0, nodes).toArray();
    Placement.Builder placement =
        Placement.newBuilder().setLookaheadMs(layout.lookaheadMs(model.network()));
    IntStream.range(0, nodes).forEach(node -> placement.addSteppers("node-" + node));
    IntStream.range(0, layout.size())
        .forEach(rank -> placement.addNodeOfRank(nodeOfShard[layout.shard(rank)]));
    RunContext run = new RunContext(new RunKeys("test"), 1, nodes, model, layout);
    links.clear();
    planner = new StepPlanner(placement.build());
    grants = new StepGrant[nodes];
    locals = new LocalComponents[nodes];
    Arrays.setAll(
        locals,
        node ->
            new LocalComponents(
                run, placement.build(), node, TURNS_AHEAD[random.nextInt(TURNS_AHEAD.length)]));
    for (int rank = 0; rank < kept.length; rank++) {
      if (random.nextBoolean()) {
        kept[rank] = restored(rank, kept[rank].snapshot());
      }
      locals[placement.getNodeOfRank(rank)].add(rank, kept[rank].workingCopy(checkpoint));
    }
    List.of(locals).forEach(components -> planner.take(components.firstReport()));
  }

  private boolean step(long limitMs) {
    boolean granted = planner.grant(limitMs, (node, grant) -> grants[node] = grant);
    while (Arrays.stream(grants).anyMatch(Objects::nonNull)) {
      int node = random.nextInt(locals.length);
      deliverOneTo(node);
      if (grants[node] != null && locals[node].hasParcelsFor(grants[node])) {
        planner.take(
            locals[node].step(
                grants[node],
                (to, parcel) -> link(node, to).add(() -> locals[to].receive(parcel))));
        grants[node] = null;
      }
    }
    return granted;
  }

  private Deque<Runnable> link(int from, int to) {
    return links.computeIfAbsent(List.of(from, to), key -> new ArrayDeque<>());
  }

  private void deliverOneTo(int node) {
    Runnable delivery = link(random.nextInt(locals.length), node).poll();
    if (delivery != null) {
      delivery.run();
    }
  }

  private void save(long checkpoint, long cutMs, double shareWritten) {
    boolean more = true;
    while (more) {
      more = step(cutMs);
    }
    planner.save(
        checkpoint,
        (node, grant) -> {
          while (!locals[node].hasParcelsFor(grant)) {
            deliverOneTo(node);
          }
          locals[node]
              .save(checkpoint)
              .forEach(
                  (rank, saved) -> {
                    if (random.nextDouble() < shareWritten) {
                      keep(rank, saved);
                    }
                  });
        });
  }

  private void keep(int rank, LocalComponents.SavedComponent saved) {
    Batch batch = saved.batch();
    if (kept[rank].newest().getCheckpoint() == batch.getCheckpoint()) {
      assertThat(batch).isEqualTo(kept[rank].newest());
      return;
    }
    kept[rank].add(batch).expect(saved.state());
    for (Iterator<Turn> turns = Batches.turns(batch); turns.hasNext(); ) {
      Turn turn = turns.next();
      for (int index = 0; index < turn.getEventTypesCount(); index++) {
        heard.add(
            new Gossip.Heard(
                turn.getAtMs(), layout.address(rank), Batches.event(batch, turn, index)));
      }
    }
  }
}
