package org.intergrid.server.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import org.intergrid.broker.wire.JobOrder;
import org.intergrid.broker.wire.JobRecord;
import org.intergrid.broker.wire.JobState;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JobViewsTest {
  @Test
  void aSimulatedJobThatIsDoneSaysThatNothingRan() {
    JobRecord job =
        JobRecord.newBuilder()
            .setOrder(JobOrder.newBuilder().setRunMs(1))
            .setState(JobState.DONE)
            .setStartMs(1)
            .build();

    JsonNode view = JobViews.job("g", job);
    assertThat(view.path("simulated").asBoolean()).isTrue();
    assertThat(view.path("reason").isNull()).as("programs take any reason for a fault").isTrue();
    assertThat(JobViews.simulationNote(job)).contains("no program ran");
  }
}
