package org.intergrid.cluster.stepped;

import static org.assertj.core.api.Assertions.assertThat;

import akka.actor.testkit.typed.javadsl.ActorTestKit;
import akka.actor.testkit.typed.javadsl.ManualTime;
import akka.actor.testkit.typed.javadsl.TestProbe;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.cluster.sharding.ShardRegion;
import akka.persistence.testkit.javadsl.EventSourcedBehaviorTestKit;
import akka.persistence.testkit.javadsl.PersistenceTestKit;
import com.google.protobuf.Message;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.intergrid.cluster.node.TestKits;
import org.intergrid.cluster.stepped.StepCoordinator.AbandonEpoch;
import org.intergrid.cluster.stepped.StepCoordinator.BeginIfFormed;
import org.intergrid.cluster.stepped.StepCoordinator.CheckCluster;
import org.intergrid.cluster.stepped.StepCoordinator.Command;
import org.intergrid.cluster.stepped.StepCoordinator.CompleteSave;
import org.intergrid.cluster.stepped.StepCoordinator.CompleteStep;
import org.intergrid.cluster.stepped.StepCoordinator.FailRun;
import org.intergrid.cluster.stepped.StepCoordinator.RegisterCopy;
import org.intergrid.cluster.wire.CheckpointCalled;
import org.intergrid.cluster.wire.CheckpointCompleted;
import org.intergrid.cluster.wire.ClockState;
import org.intergrid.cluster.wire.ComponentsPlaced;
import org.intergrid.cluster.wire.EpochBegun;
import org.intergrid.cluster.wire.FailureReport;
import org.intergrid.cluster.wire.MembersSeen;
import org.intergrid.cluster.wire.NodeSaved;
import org.intergrid.cluster.wire.Recover;
import org.intergrid.cluster.wire.Recovered;
import org.intergrid.cluster.wire.RunFailed;
import org.intergrid.cluster.wire.Setback;
import org.intergrid.cluster.wire.StepGrant;
import org.intergrid.cluster.wire.StepReport;
import org.intergrid.protocol.time.Times;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Time stands still here, so the coordinator ticks once on recovering, and then only when told to.
 */
class StepCoordinatorTest {
  private static final String ID = "run/test/clock";
  private static final Gossip MODEL = new Gossip(1, 1, 0);
  private static final int COMPONENTS = MODEL.addresses().size();

  private final ActorTestKit actors =
      TestKits.actors(ManualTime.config().withFallback(new SteppedNode().config()));
  private final TestProbe<Stepper.Command> stepper = actors.createTestProbe();
  private final TestProbe<ComponentEntity.LendCopy> entities = actors.createTestProbe();
  private final CountDownLatch firstTick = new CountDownLatch(1);
  private final PersistenceTestKit journal = PersistenceTestKit.create(actors.system());
  private volatile List<String> members = List.of("a:1", "b:1");
  private final EventSourcedBehaviorTestKit<Command, Message, ClockState> coordinator =
      TestKits.eventSourced(actors, StepCoordinator.create(MODEL.onNodes(2, 1), new TwoNodes()));

  /** The actor itself, as the entities learn of it. */
  private ActorRef<Command> direct;

  private final class TwoNodes implements ClusterView {
    @Override
    public String self() {
      return "a:1";
    }

    @Override
    public List<String> members() {
      return members;
    }

    @Override
    public String nodeOf(String actorPath) {
      return "a:1";
    }

    @Override
    public void requestRegions(ActorRef<ShardRegion.CurrentRegions> replyTo) {
      firstTick.countDown();
    }

    @Override
    public void tellEntity(int rank, ComponentEntity.LendCopy command) {
      entities.ref().tell(command);
    }
  }

  @BeforeEach
  void awaitFirstTick() throws InterruptedException {
    assertThat(firstTick.await(1, TimeUnit.MINUTES)).isTrue();
  }

  @AfterEach
  void stop() {
    actors.shutdownTestKit();
  }

  @Test
  void theFirstEpochWaitsForEveryNodeAndBeginsOnce() {
    assertThat(send(new BeginIfFormed(1))).isEmpty();

    assertThat(send(new BeginIfFormed(2)))
        .hasExactlyElementsOfTypes(EpochBegun.class, MembersSeen.class);
    expectRecovery(1);

    assertThat(send(new BeginIfFormed(2))).isEmpty();
  }

  @Test
  void nodesAreToldToSaveOnlyOnceTheCheckpointsTimeIsInTheJournal() {
    place();
    journal.failNextPersisted(ID);
    // The kit would wait for a state, which a coordinator that is failing does not give.
    direct.tell(report(1, Times.NEVER, 0));

    // The failed write restarts the coordinator, which begins the next epoch.
    stepper.awaitAssert(
        () -> {
          ManualTime.get(actors.system()).timePasses(Duration.ofSeconds(1));
          return assertThat(journal.persistedInStorage(ID)).hasSize(4);
        });

    expectRecovery(2);
    stepper.expectNoMessage(Duration.ZERO);
    assertThat(journal.persistedInStorage(ID))
        .doesNotHaveAnyElementsOfTypes(CheckpointCalled.class);
  }

  @Test
  void aRunWithNoWorkLeftEndsWithACheckpointAndThenIgnoresEverything() {
    place();
    assertThat(send(report(1, 5, 1))).isEmpty();
    assertThat(grant().getUntilMs()).isEqualTo(Times.NEVER);

    assertThat(send(report(1, Times.NEVER, -1))).hasExactlyElementsOfTypes(CheckpointCalled.class);
    assertThat(grant().getCheckpoint()).isOne();
    assertThat(send(saved(1))).hasExactlyElementsOfTypes(CheckpointCompleted.class);

    assertThat(coordinator.restart().state().getOver()).isTrue();
    assertThat(send(CheckCluster.INSTANCE)).isEmpty();
  }

  @Test
  void repeatedReportsAndThoseOfAnotherEpochChangeNothing() {
    begin();
    assertThat(send(registered(1, 0))).isEmpty();
    assertThat(send(registered(1, 0))).isEmpty();
    assertThat(send(registered(1, 1))).isEmpty();
    assertThat(send(registered(7, 2))).isEmpty();
    assertThat(send(registered(1, 2))).hasExactlyElementsOfTypes(ComponentsPlaced.class);
    stepper.expectMessageClass(Stepper.ApplyPlacement.class);

    assertThat(send(registered(1, 2))).isEmpty();
    assertThat(send(report(7, Times.NEVER, 0))).isEmpty();
    stepper.expectNoMessage(Duration.ZERO);
  }

  @Test
  void itRecoversFromItsEventsAndBeginsANewEpochThatKeepsTheCalledCheckpoint() {
    place();
    send(report(1, Times.NEVER, 0));
    ClockState before = coordinator.getState();
    assertThat(before.hasCutMs()).isTrue();

    assertRestartsInto(before);
  }

  @Test
  void itRecoversFromASnapshot() {
    begin();
    for (int joined = 0; joined < 98; joined++) {
      members = Stream.concat(members.stream(), Stream.of("c:" + joined)).toList();
      send(CheckCluster.INSTANCE);
    }
    ClockState before = coordinator.getState();
    coordinator.snapshotTestKit().orElseThrow().expectNextPersisted(ID, before);
    journal.clearByIdPreservingSeqNumbers(ID);

    assertRestartsInto(before);
  }

  @Test
  void aNewEpochGoesBackToTheLastCompleteCheckpoint() {
    coordinator.initialize(
        EpochBegun.newBuilder().setEpoch(1).setLaunch(1).build(),
        MembersSeen.newBuilder().addAllOldestFirst(members).build(),
        CheckpointCompleted.newBuilder().setNumber(3).build());

    assertThat(entities.receiveMessage().body().getCheckpoint()).isEqualTo(3);
  }

  @Test
  void aLostNodeBeginsANewEpoch() {
    place();
    members = List.of("a:1");

    assertThat(reasonAfter(2)).isEqualTo("a node was lost");
  }

  @Test
  void manyStoppedEntitiesBeginOneNewEpochAfterAPause() {
    place();
    send(new AbandonEpoch(Setback.newBuilder().setCause("the first").build()));
    send(new AbandonEpoch(Setback.newBuilder().setCause("the second").build()));

    assertThat(reasonAfter(11)).isEqualTo("the first");
  }

  @Test
  void eachSilenceInARowIsAllowedTwiceAsLong() {
    place();

    assertThat(reasonAfter(101)).isEqualTo("no node was heard from for 20 s");
    assertThat(reasonAfter(200)).isEqualTo("no node was heard from for 40 s");
  }

  @Test
  void aFailureEndsTheLaunchAndIsJournalledOnce() {
    begin();
    RunFailed event = RunFailed.newBuilder().setCause("a policy threw").build();
    FailRun fail = new FailRun(FailureReport.newBuilder().setEvent(event).build());

    assertThat(send(fail)).containsExactly(event);
    assertThat(send(fail)).isEmpty();
  }

  @Test
  void aCoordinatorGivesWayToALaterLaunch() {
    coordinator.initialize(EpochBegun.newBuilder().setEpoch(4).setLaunch(2).build());

    assertThat(send(new BeginIfFormed(2))).isEmpty();
    assertThat(send(CheckCluster.INSTANCE)).isEmpty();
  }

  /** Returns the events of a command, and of any that the coordinator then sends to itself. */
  private List<Object> send(Command command) {
    int before = journal.persistedInStorage(ID).size();
    coordinator.runCommand(command);
    coordinator.getState();
    List<Object> events = journal.persistedInStorage(ID);
    return events.subList(before, events.size());
  }

  private void begin() {
    send(new BeginIfFormed(2));
    expectRecovery(1);
  }

  private void place() {
    begin();
    IntStream.range(0, COMPONENTS).forEach(rank -> send(registered(1, rank)));
    stepper.expectMessageClass(Stepper.ApplyPlacement.class);
  }

  private void expectRecovery(long epoch) {
    for (ComponentEntity.LendCopy lend : entities.receiveSeveralMessages(COMPONENTS)) {
      Recover recover = lend.body();
      direct = ActorRefResolver.get(actors.system()).resolveActorRef(recover.getClock());
      assertThat(recover.getEpoch()).isEqualTo(epoch);
      assertThat(recover.getCheckpoint()).isZero();
    }
  }

  private void assertRestartsInto(ClockState before) {
    coordinator.restart();
    expectRecovery(2);
    assertThat(coordinator.getState()).isEqualTo(before.toBuilder().setEpoch(2).build());
  }

  /** Checks that the next epoch begins at exactly this tick, and returns its reason. */
  private String reasonAfter(int ticks) {
    for (int tick = 1; tick < ticks; tick++) {
      assertThat(send(CheckCluster.INSTANCE)).doesNotHaveAnyElementsOfTypes(EpochBegun.class);
    }
    return ((EpochBegun) send(CheckCluster.INSTANCE).get(0)).getReason();
  }

  private StepGrant grant() {
    return stepper.expectMessageClass(Stepper.UseGrant.class).body();
  }

  private Command registered(long epoch, int rank) {
    String path = ActorRefResolver.get(actors.system()).toSerializationFormat(stepper.ref());
    return new RegisterCopy(
        Recovered.newBuilder().setEpoch(epoch).setRank(rank).setStepper(path).build());
  }

  private static Command report(long epoch, long nextMs, long workChange) {
    return new CompleteStep(
        StepReport.newBuilder()
            .setEpoch(epoch)
            .setNextMs(nextMs)
            .setQuietUntilMs(nextMs)
            .setWorkChange(workChange)
            .build());
  }

  private static Command saved(long epoch) {
    return new CompleteSave(NodeSaved.newBuilder().setEpoch(epoch).build());
  }
}
