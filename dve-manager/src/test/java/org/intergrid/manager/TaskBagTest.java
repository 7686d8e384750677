package org.intergrid.manager;

import static org.assertj.core.api.Assertions.assertThat;

import org.intergrid.protocol.wire.RunningTask;
import org.intergrid.protocol.wire.TaskBagState;
import org.intergrid.protocol.wire.TasksProgressed;
import org.junit.jupiter.api.Test;

class TaskBagTest {
  private static RunningTask task(int index, long endMs) {
    return RunningTask.newBuilder().setIndex(index).setEndMs(endMs).build();
  }

  @Test
  void interruptedTasksRunAgainBeforeFreshOnesAndDoneOnesNever() {
    TaskBag bag = new TaskBag(5, false, TaskBagState.getDefaultInstance());
    bag.apply(
        TasksProgressed.newBuilder()
            .addBegun(task(0, 30))
            .addBegun(task(1, 10))
            .addBegun(task(2, 20))
            .setReviewMs(15)
            .build());
    assertThat(bag.nextMs()).isEqualTo(10);
    bag.apply(TasksProgressed.newBuilder().addDone(1).setReviewMs(15).build());
    bag.interruptAll();
    assertThat(new TaskBag(5, false, bag.snapshot()).firstWaiting(9)).containsExactly(0, 2, 3, 4);
  }
}
