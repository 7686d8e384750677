package org.intergrid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.intergrid.server.client.Job;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class JobTextTest {
  private static String table(String job) {
    return JobText.table(List.of(new Job(JsonMapper.shared().readTree(job))));
  }

  @Test
  void aSimulatedJobSaysSoUnlessItHasAReason() {
    assertThat(table("{\"simulated\": true, \"reason\": null}")).contains("only simulated");
    assertThat(table("{\"simulated\": true, \"reason\": \"too wide\"}")).contains("too wide");
    assertThat(table("{\"simulated\": false, \"reason\": null}")).doesNotContain("simulated");
  }

  @Test
  void aStoryWithNoStepsYetPrintsNothing() {
    assertThat(DveText.story(List.of())).isEmpty();
  }
}
