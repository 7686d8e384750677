package org.intergrid.sim.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.sim.audit.Transcript;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class OverviewTest {
  @TempDir Path folder;

  private JsonNode overview(Transcript run) throws IOException {
    String page = Files.readString(Reports.write(run, folder).resolve("report.html"));
    int from = page.indexOf("{\"parts\":");
    return JsonMapper.shared()
        .readTree(page.substring(from, page.indexOf("</script>", from)))
        .at("/run/overview");
  }

  private static Transcript withOutageAt(long seconds) {
    return new Transcript()
        .site("a/s", 4)
        .local("a/s#1", 2, 0, 0, 1000)
        .at(seconds, Address.site("a/s"), CapacityChanged.newBuilder().setUsable(2));
  }

  @ParameterizedTest
  @ValueSource(longs = {1003, 1_000_000})
  void slotsThatFailAfterTheLastJobChangeNothing(long seconds) throws IOException {
    assertThat(overview(withOutageAt(seconds)))
        .isEqualTo(overview(new Transcript().site("a/s", 4).local("a/s#1", 2, 0, 0, 1000)));
  }

  @Test
  void slotsThatFailBeforeItAreTakenAway() throws IOException {
    assertThat(overview(withOutageAt(500)).get("working").valueStream().map(JsonNode::asDouble))
        .startsWith(4.0)
        .endsWith(2.0);
  }
}
