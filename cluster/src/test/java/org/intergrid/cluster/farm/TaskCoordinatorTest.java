package org.intergrid.cluster.farm;

import static org.assertj.core.api.Assertions.assertThat;

import akka.actor.testkit.typed.javadsl.ActorTestKit;
import akka.actor.testkit.typed.javadsl.TestProbe;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.intergrid.cluster.node.TestKits;
import org.intergrid.cluster.wire.FarmResult;
import org.intergrid.cluster.wire.FarmSetup;
import org.intergrid.cluster.wire.FarmStatus;
import org.intergrid.protocol.BadInput;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskCoordinatorTest {
  private final ActorTestKit actors = TestKits.actors(Farm.config());
  private final BlockingQueue<Message> outcomes = new LinkedBlockingQueue<>();

  @TempDir Path scratch;

  /** Returns each task as its result. It cannot be prepared with an empty set-up. */
  public static final class Echo implements Worker {
    @Override
    public void prepare(byte[] setup, Path scratch) {
      if (setup.length == 0) {
        throw new BadInput("no set-up");
      }
    }

    @Override
    public byte[] work(byte[] task) {
      return task;
    }
  }

  @AfterEach
  void stop() {
    actors.shutdownTestKit();
  }

  @Test
  void aWorkerIsPreparedAndDoesTasksLargerThanAFrame() throws InterruptedException {
    byte[] large = new byte[2_000_000];
    new Random(1).nextBytes(large);

    actors.spawn(WorkerActor.create(coordinator(large, List.of(large, new byte[1])), 1, scratch));

    assertThat(((FarmResult) outcome()).getBody().toByteArray()).isEqualTo(large);
    assertThat(((FarmResult) outcome()).getIndex()).isOne();
  }

  @Test
  void aWorkerThatCannotBePreparedSaysWhy() throws InterruptedException {
    actors.spawn(WorkerActor.create(coordinator(new byte[0], List.of(new byte[1])), 1, scratch));

    assertThat(((FarmStatus) outcome()).getFailure()).isEqualTo("no set-up");
  }

  @Test
  void aTaskIsGivenUpOnceThreeWorkersHaveDiedWithIt() throws InterruptedException {
    ActorRef<TaskCoordinator.Command> coordinator = coordinator(new byte[1], List.of(new byte[1]));
    for (int deaths = 0; deaths < 3; deaths++) {
      TestProbe<WorkerActor.Command> worker = workerWithATask(coordinator);
      assertThat(outcomes).isEmpty();
      worker.stop();
    }

    assertThat(((FarmResult) outcome()).getFailure()).startsWith("3 nodes died");
  }

  @Test
  void aTaskIsNotGivenUpForTheDeathsThatItsNeighbourCauses() throws InterruptedException {
    ActorRef<TaskCoordinator.Command> coordinator =
        coordinator(new byte[1], List.of(new byte[1], new byte[] {7}));
    for (int deaths = 0; deaths < 3; deaths++) {
      workerWithATask(coordinator).stop();
    }
    assertThat(((FarmResult) outcome()).getFailure()).startsWith("3 nodes died");

    actors.spawn(WorkerActor.create(coordinator, 2, scratch));

    assertThat(((FarmResult) outcome()).getBody().toByteArray()).containsExactly(7);
  }

  @Test
  void onlyTheFirstResultOfATaskCounts() throws InterruptedException {
    ActorRef<TaskCoordinator.Command> coordinator =
        coordinator(new byte[1], List.of(new byte[1], new byte[1]));
    FarmResult first = FarmResult.newBuilder().setIndex(0).setFailure("first").build();
    FarmResult other = FarmResult.newBuilder().setIndex(1).build();

    Stream.of(first, first.toBuilder().setFailure("again").build(), other)
        .forEach(result -> coordinator.tell(new TaskCoordinator.AcceptResult(result)));

    assertThat(List.of(outcome(), outcome())).containsExactly(first, other);
  }

  private ActorRef<TaskCoordinator.Command> coordinator(byte[] setup, List<byte[]> tasks) {
    FarmSetup.Builder echo = FarmSetup.newBuilder().setWorkerClass(Echo.class.getName());
    return actors.spawn(
        TaskCoordinator.create(echo.setSetup(ByteString.copyFrom(setup)).build(), tasks, outcomes));
  }

  /** A worker with two threads, which has been given at least one task and does nothing. */
  private TestProbe<WorkerActor.Command> workerWithATask(
      ActorRef<TaskCoordinator.Command> coordinator) {
    TestProbe<WorkerActor.Command> worker = actors.createTestProbe();
    FarmStatus idle =
        FarmStatus.newBuilder()
            .setWorker(ActorRefResolver.get(actors.system()).toSerializationFormat(worker.ref()))
            .setThreads(2)
            .build();
    coordinator.tell(new TaskCoordinator.UpdateWorker(idle));
    worker.expectMessageClass(WorkerActor.PrepareWorker.class);
    // The last worker's death may not have been noticed yet, so this one keeps reporting.
    worker.awaitAssert(
        () -> {
          coordinator.tell(new TaskCoordinator.UpdateWorker(idle));
          return worker.expectMessageClass(WorkerActor.RunTask.class, Duration.ofMillis(100));
        });
    return worker;
  }

  private Message outcome() throws InterruptedException {
    return outcomes.poll(1, TimeUnit.MINUTES);
  }
}
