package org.intergrid.cli.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.cli.PackagedCommand.intergrid;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.cli.Invocation;
import org.intergrid.cluster.journal.Journal;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The result folder and the runs' journals that the release wrote still open. */
@Tag("slow")
class ReleasedRunsIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"swf", "batsim"})
  void aResultFolderExportsAsItDid(String format) throws IOException {
    Path results = Release.unpack("results.zip", folder.resolve("results"));
    String exported = intergrid(folder, "export", results, "--format", format).succeeded().out();
    assertThat(exported).isEqualTo(Files.readString(results.resolve("exported." + format)));
  }

  @Test
  void aResultFolderExplainsARequestAsItDid() throws IOException {
    Path results = Release.unpack("results.zip", folder.resolve("results"));
    String released = Files.readString(results.resolve("explained.txt"));

    assertThat(intergrid(folder, "explain", results, "borrowed").succeeded().out())
        .startsWith(released);
  }

  private String explain(Path results, String id) {
    return intergrid(folder, "explain", results, id, "--plugin", Release.file("plugin.jar"))
        .succeeded()
        .out();
  }

  @Test
  void aBookingThatWouldNowMoveIsExplainedAsItWas() throws IOException {
    Path results = Release.unpack("peered.zip", folder.resolve("results"));

    assertThat(explain(results, "g-1#30"))
        .startsWith(Files.readString(results.resolve("explained.txt")))
        .contains("made by InterGrid " + Release.VERSION, "rebooking=false");
  }

  @Test
  void aRunThatIsNowDecidedOtherwiseIsExplainedAsFarAsItIsTheSame() throws IOException {
    Path results = Release.unpack("preempted.zip", folder.resolve("results"));

    assertThat(explain(results, "apart/s#20"))
        .startsWith(Files.readString(results.resolve("explained.txt")));
    assertThat(explain(results, "campus#30"))
        .contains("It held 2 slots at campus/s", "decides otherwise", "stored rows at campus#")
        .doesNotContain("takes the request");
  }

  private Invocation resume(String archive) throws IOException {
    Path out = Release.unpack(archive, folder.resolve("resumed"));
    Files.deleteIfExists(out.resolve("jobs.csv"));
    Files.deleteIfExists(out.resolve("leases.csv"));
    Path scenario = Release.file("plugin.yaml");
    return intergrid(
        folder, "run", scenario, "--plugin", Release.file("plugin.jar"), "--out", out, "--resume");
  }

  private void assertResumedToTheReleasesRows() throws IOException {
    Release.assertSameRows(
        folder.resolve("resumed"), Release.unpack("finished-run.zip", folder.resolve("released")));
  }

  @Test
  void aFinishedRunsJournalGivesItsResultsAgain() throws IOException {
    resume("finished-run.zip").succeeded();
    assertResumedToTheReleasesRows();
  }

  @Test
  void aKilledRunIsFinished() throws IOException {
    resume("unfinished-run.zip").succeeded();
    assertResumedToTheReleasesRows();
  }

  private Invocation resumeChanged(Path out, boolean preemption) {
    Path jar = Release.file("plugin.jar");
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                "run", Release.file("changed.yaml"), "--plugin", jar, "--out", out, "--resume"));
    if (preemption) {
      arguments.add("--set=grids.campus.sites.s.preemption=true");
    }
    return intergrid(folder, arguments.toArray());
  }

  @Test
  void aKilledRunWhoseBookingsWouldNowMoveIsFinishedAsItBegan() throws IOException {
    Path released = Release.unpack("peered.zip", folder.resolve("released"));
    Path out = Release.unpack("peered.zip", folder.resolve("resumed"));

    // The second time, the journal is this version's, and must remember the setting.
    for (int time = 0; time < 2; time++) {
      Files.delete(out.resolve("jobs.csv"));
      assertThat(resumeChanged(out, false).succeeded().err()).contains("rebooking=false");
      Release.assertSameRows(out, released);
      assertThat(out.resolve("resolved-scenario.yaml")).content().contains("rebooking: false");
    }
  }

  @Test
  void aKilledRunThatIsNowDecidedOtherwiseIsRefusedAndKept() throws IOException {
    Path released = Release.unpack("preempted.zip", folder.resolve("released"));
    Path out = Release.unpack("preempted.zip", folder.resolve("resumed"));

    Invocation refused = resumeChanged(out, true);

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err())
        .contains("cannot resume", "site:campus/s", "resume it with intergrid " + Release.VERSION);
    for (String name : List.of("journal/run-id", "jobs.csv", "summary.json")) {
      assertThat(out.resolve(name)).hasSameBinaryContentAs(released.resolve(name));
    }
    assertThat(resumeChanged(out, true).err()).isEqualTo(refused.err());
    assertThat(resumeChanged(out, false).err()).contains("differs in its scenario");
    try (Journal journal = Journal.openUnmigrated(null, out.resolve("journal"))) {
      boolean newer =
          journal.run(
              "SELECT * FROM intergrid_format WHERE version > 1", sql -> sql.executeQuery().next());
      assertThat(newer).as("a format that the release would refuse").isFalse();
    }
  }
}
