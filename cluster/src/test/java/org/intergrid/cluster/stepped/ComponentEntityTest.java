package org.intergrid.cluster.stepped;

import static org.assertj.core.api.Assertions.assertThat;

import akka.actor.testkit.typed.javadsl.ActorTestKit;
import akka.actor.testkit.typed.javadsl.TestProbe;
import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.persistence.testkit.javadsl.EventSourcedBehaviorTestKit;
import akka.persistence.testkit.javadsl.PersistenceTestKit;
import java.time.Duration;
import java.util.List;
import org.intergrid.cluster.node.TestKits;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.KeptSnapshot;
import org.intergrid.cluster.wire.Recover;
import org.intergrid.cluster.wire.Turn;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.Ack;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ComponentEntityTest {
  private static final String ID = "run/test/site:g0/s0";
  private static final RunContext RUN = new Gossip(1, 1, 0).onNodes(1, 1);

  private final ActorTestKit actors = TestKits.actors(new SteppedNode().config());
  private final TestProbe<Stepper.Command> stepper = actors.createTestProbe();
  private final TestProbe<StepCoordinator.Command> coordinator = actors.createTestProbe();
  private final Behavior<ComponentEntity.Command> behavior =
      ComponentEntity.create(RUN, 0, stepper.ref(), coordinator.ref());
  private final EventSourcedBehaviorTestKit<ComponentEntity.Command, Batch, DurableCopy> entity =
      TestKits.eventSourced(actors, behavior);
  private final PersistenceTestKit journal = entity.persistenceTestKit();

  @AfterEach
  void stop() {
    actors.shutdownTestKit();
  }

  @Test
  void aBatchIsJournalledAndConfirmed() {
    assertThat(persist(1, batch(1, 11))).containsExactly(batch(1, 11));

    assertThat(journal.persistedInStorage(ID)).containsExactly(batch(1, 11));
  }

  @Test
  void aFailedWriteIsNotConfirmedAndEndsTheEpoch() {
    ActorRef<ComponentEntity.Command> failing = actors.spawn(behavior);
    journal.failNextPersisted(ID);

    failing.tell(new ComponentEntity.PersistBatch(1, batch(1, 11), null));

    assertThat(coordinator.expectMessageClass(StepCoordinator.AbandonEpoch.class).body().getCause())
        .isEqualTo("site:g0/s0 was moved, or its write failed");
    coordinator.expectTerminated(failing);
    stepper.expectNoMessage(Duration.ZERO);
    entity.restart();
    assertThat(hashAt(1)).isZero();
  }

  @Test
  void itRecoversFromItsEventsAndLendsACopyAsOfTheLastCompleteCheckpoint() {
    persist(1, batch(1, 11));
    persist(1, batch(2, 22));

    entity.restart();

    assertThat(hashAt(2)).isEqualTo(22);
    assertThat(hashAt(1)).as("if the second checkpoint never completed").isEqualTo(11);
  }

  @Test
  void itRecoversFromASnapshotWithItsNewestBatchStillUnapplied() {
    for (int checkpoint = 1; checkpoint <= 8; checkpoint++) {
      persist(1, batch(checkpoint, 11 * checkpoint));
    }
    entity.snapshotTestKit().orElseThrow().expectNextPersistedClass(ID, KeptSnapshot.class);
    assertThat(journal.persistedInStorage(ID)).as("the run's results").hasSize(8);
    journal.clearByIdPreservingSeqNumbers(ID);

    entity.restart();

    assertThat(hashAt(8)).isEqualTo(88);
    assertThat(hashAt(7)).isEqualTo(77);
  }

  @Test
  void theSameBatchFromALaterEpochIsConfirmedWithoutASecondWrite() {
    persist(1, batch(1, 11));
    entity.restart();

    assertThat(persist(2, batch(1, 11))).isEmpty();
  }

  @Test
  void aDifferentBatchForTheSameCheckpointFailsTheRun() {
    persist(1, batch(1, 11));

    assertThat(entity.runCommand(new ComponentEntity.PersistBatch(2, batch(1, 99), null)).events())
        .isEmpty();

    assertThat(
            coordinator
                .expectMessageClass(StepCoordinator.FailRun.class)
                .body()
                .getEvent()
                .getCause())
        .startsWith("site:g0/s0 decided differently");
    stepper.expectNoMessage(Duration.ZERO);
  }

  private List<Batch> persist(long epoch, Batch batch) {
    List<Batch> events =
        entity.runCommand(new ComponentEntity.PersistBatch(epoch, batch, null)).events();
    stepper.expectMessage(new Stepper.ConfirmBatch(epoch));
    return events;
  }

  private long hashAt(long checkpoint) {
    entity.runCommand(
        new ComponentEntity.LendCopy(Recover.newBuilder().setCheckpoint(checkpoint).build()));
    Component copy = stepper.expectMessageClass(Stepper.AdoptCopy.class).copy().component();
    return ((Ack) copy.snapshot()).getSession();
  }

  /** One turn, whose event gives the gossiper this hash. */
  private static Batch batch(long checkpoint, long hash) {
    Ack event = Ack.newBuilder().setSession(hash).build();
    return Batch.newBuilder()
        .setCheckpoint(checkpoint)
        .addTypes(Wire.typeOf(event))
        .addTurns(Turn.newBuilder().addEventTypes(0).addEventBodies(event.toByteString()))
        .build();
  }
}
