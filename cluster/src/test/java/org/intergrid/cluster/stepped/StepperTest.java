package org.intergrid.cluster.stepped;

import static org.assertj.core.api.Assertions.assertThat;

import akka.actor.testkit.typed.javadsl.ActorTestKit;
import akka.actor.testkit.typed.javadsl.TestProbe;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import java.util.List;
import java.util.function.Consumer;
import org.intergrid.cluster.node.TestKits;
import org.intergrid.cluster.wire.KeptSnapshot;
import org.intergrid.cluster.wire.Letter;
import org.intergrid.cluster.wire.Parcel;
import org.intergrid.cluster.wire.Placement;
import org.intergrid.cluster.wire.Recover;
import org.intergrid.cluster.wire.StepGrant;
import org.intergrid.cluster.wire.StepReport;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.Frame;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** One real stepper with three components. A probe stands for the second node, which has none. */
class StepperTest {
  private final ActorTestKit actors = TestKits.actors(new SteppedNode().config());
  private final ActorRefResolver resolver = ActorRefResolver.get(actors.system());
  private final TestProbe<StepCoordinator.Command> coordinator = actors.createTestProbe();
  private final TestProbe<ComponentEntity.Command> entities = actors.createTestProbe();
  private final TestProbe<Stepper.Command> otherNode = actors.createTestProbe();
  private RunContext run;
  private ActorRef<Stepper.Command> stepper;

  @AfterEach
  void stop() {
    actors.shutdownTestKit();
  }

  @Test
  void aGrantWaitsForTheParcelsThatItCounts() {
    start(1);
    stepper.tell(grant(1, 1, step -> step.setUntilMs(-100)));
    Letter early =
        Letter.newBuilder().setAtMs(-200).setPayload(Wire.pack(Frame.getDefaultInstance())).build();
    Parcel parcel = Parcel.newBuilder().setEpoch(1).setFrom(1).addLetters(early).build();

    stepper.tell(new Stepper.QueueParcel(parcel));

    assertThat(report().getLastTurnMs()).isLessThan(-100).isGreaterThanOrEqualTo(-200);
  }

  @Test
  void aCheckpointIsReportedOnlyWhenEveryEntityHasConfirmedItsBatch() {
    start(1);
    stepper.tell(grant(1, 0, step -> step.setCheckpoint(1)));
    assertThat(entities.receiveSeveralMessages(3))
        .hasOnlyElementsOfType(ComponentEntity.PersistBatch.class);
    stepper.tell(new Stepper.ConfirmBatch(1));
    stepper.tell(new Stepper.ConfirmBatch(1));
    stepper.tell(new Stepper.ConfirmBatch(0));
    coordinator.expectNoMessage();

    stepper.tell(new Stepper.ConfirmBatch(1));

    assertThat(
            coordinator
                .expectMessageClass(StepCoordinator.CompleteSave.class)
                .body()
                .getChangedList())
        .containsExactly(0, 1, 2);
  }

  @Test
  void aLaterEpochStartsAfreshAndTheEarlierOnesGrantsAreDropped() {
    StepReport first = start(1);
    stepper.tell(grant(1, 0, step -> step.setUntilMs(500)));
    assertThat(report().getNextMs()).isGreaterThanOrEqualTo(500);

    assertThat(beginEpoch(2)).isEqualTo(first.toBuilder().setEpoch(2).build());
    stepper.tell(grant(1, 0, step -> step.setUntilMs(900)));
    stepper.tell(grant(2, 0, step -> step.setUntilMs(100)));

    assertThat(report().getLastTurnMs()).isLessThan(100);
  }

  @Test
  void aComponentThatThrowsFailsTheRun() {
    start(-1);

    stepper.tell(grant(1, 0, step -> step.setUntilMs(500)));

    assertThat(
            coordinator
                .expectMessageClass(StepCoordinator.FailRun.class)
                .body()
                .getEvent()
                .getCause())
        .contains("a planted fault");
  }

  private StepReport start(long seed) {
    run = new Gossip(seed, 1, 0).onNodes(2, 1);
    stepper = actors.spawn(Stepper.create(run));
    return beginEpoch(1);
  }

  private StepReport beginEpoch(long epoch) {
    Recover recover =
        Recover.newBuilder()
            .setEpoch(epoch)
            .setClock(resolver.toSerializationFormat(coordinator.ref()))
            .build();
    Placement.Builder placement =
        Placement.newBuilder()
            .setEpoch(epoch)
            .addSteppers(resolver.toSerializationFormat(stepper))
            .addSteppers(resolver.toSerializationFormat(otherNode.ref()));
    for (int rank : List.of(0, 1, 2)) {
      DurableCopy blank =
          new DurableCopy(() -> run.create(rank), KeptSnapshot.getDefaultInstance());
      stepper.tell(new Stepper.AdoptCopy(recover, rank, blank.workingCopy(0), entities.ref()));
      coordinator.expectMessageClass(StepCoordinator.RegisterCopy.class);
      placement.addNodeOfRank(0);
    }
    stepper.tell(new Stepper.ApplyPlacement(placement.build()));
    return report();
  }

  private static Stepper.Command grant(long epoch, long parcels, Consumer<StepGrant.Builder> what) {
    StepGrant.Builder grant =
        StepGrant.newBuilder().setEpoch(epoch).addParcels(0).addParcels(parcels).setWork(1000);
    what.accept(grant);
    return new Stepper.UseGrant(grant.build());
  }

  private StepReport report() {
    return coordinator.expectMessageClass(StepCoordinator.CompleteStep.class).body();
  }
}
