package org.intergrid.cli.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.cli.live.ServeProcess.PATIENCE;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.intergrid.cli.Invocation;
import org.intergrid.cli.live.OperationsPage;
import org.intergrid.cli.live.ServeProcess;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.client.Dve;
import org.intergrid.server.client.DveClient;
import org.intergrid.server.client.Job;
import org.intergrid.server.client.JobClient;
import org.intergrid.server.identity.Identities;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A server opens the release's live journal whole, and carries on. In it one DVE holds every slot
 * for centuries, two more and a broker's job wait behind that, and many have ended.
 */
@Tag("slow")
class ReleasedLiveJournalIT {
  @TempDir Path folder;

  @Test
  void allThatTheReleaseKnewIsThereAndWhatWaitedRuns() throws Exception {
    Path data = Release.unpack("live.zip", folder.resolve("data"));
    Path journal = data.resolve("journal");
    Identities.token(data.resolve("token"));
    Files.setPosixFilePermissions(journal, PosixFilePermissions.fromString("rwxr-xr-x"));
    new OperationsPage(folder).run("Backing up", 0).succeeded();
    assertThat(folder.resolve("backup/journal/journal.mv.db"))
        .hasSameBinaryContentAs(journal.resolve("journal.mv.db"));
    try (ServeProcess server = new ServeProcess(Release.file("live.yaml"), data)) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(journal)))
          .isEqualTo("rwx------");
      ApiClient api = server.client();
      for (String list : List.of("dves", "jobs", "contracts", "permissions")) {
        JsonNode released = JsonMapper.shared().readTree(data.resolve("answers/" + list + ".json"));
        assertThat(api.list("/api/v1/" + list))
            .as(list)
            .isNotEmpty()
            .zipSatisfy(released.get("items"), ReleasedLiveJournalIT::assertHasFieldsOf);
      }

      DveClient dves = new DveClient(api);
      JobClient jobs = new JobClient(api);
      List<Dve> running = dves.list(Map.of("state", "running"));
      List<Dve> waiting =
          dves.list(Map.of("state", "acquiring")).stream().filter(d -> !name(d).isEmpty()).toList();
      List<Job> unfinished = jobs.list().stream().filter(job -> !job.hasEnded()).toList();
      assertThat(running).extracting(dve -> name(dve)).containsExactly("running");
      assertThat(waiting)
          .extracting(dve -> name(dve))
          .containsExactly("after-the-snapshots", "waiting");
      assertThat(unfinished).hasSize(1);

      Map<String, Object> repeated = Map.of("name", "waiting", "slots", 8, "duration", "1h");
      assertThat(dves.create(repeated, "waiting").id()).isEqualTo(waiting.get(1).id());

      dves.destroy(running.get(0).id());
      assertThat(dves.await(running.get(0).id(), Dve::hasEnded, PATIENCE).outcome())
          .isEqualTo("cancelled");
      for (Dve dve : waiting) {
        assertThat(dves.await(dve.id(), Dve::isRunning, PATIENCE).sites()).containsExactly("b/s");
      }
      assertThat(jobs.await(unfinished.get(0).id(), PATIENCE))
          .singleElement()
          .matches(Job::succeeded);

      // This fits only if the site, the gateways and the contract have all freed the rest.
      Dve rest = dves.create(Map.of("slots", 48, "duration", "1h"));
      assertThat(dves.await(rest.id(), Dve::isRunning, PATIENCE).slots()).isEqualTo(48);

      assertThat(
              Invocation.of("dve", "story", running.get(0).id(), "--data", data).succeeded().out())
          .contains("takes the request", "ends the lease", "records it as cancelled");
      assertThat(api.get("/api/v1/audit").path("items")).isEmpty();
    }
    // The server was killed, so this reads the journal itself.
    Path out = folder.resolve("report");
    assertThat(Invocation.of("report", "--data", data, "--out", out).succeeded().out())
        .contains("Audit: clean.");
    assertThat(out.resolve("jobs.csv")).content().contains(",cancelled,", ",completed,");
  }

  private static String name(Dve dve) {
    return dve.json().path("name").asString();
  }

  /** A later release may add fields. */
  private static void assertHasFieldsOf(JsonNode item, JsonNode released) {
    // The note of an unfinished DVE is a sentence about the present, which the release often
    // lacked.
    boolean ended = released.path("state").asString("").equals("ended");
    released
        .propertyStream()
        .filter(field -> ended || !field.getKey().equals("note"))
        .forEach(
            field ->
                assertThat(item.get(field.getKey()))
                    .as("%s of %s", field.getKey(), released)
                    .isEqualTo(field.getValue()));
  }
}
