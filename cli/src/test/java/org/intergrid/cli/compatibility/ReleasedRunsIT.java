package org.intergrid.cli.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.cli.compatibility.Release.intergrid;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.intergrid.cli.Invocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The result folder and the runs' journals that the release wrote still open. */
class ReleasedRunsIT {
  @TempDir Path folder;

  private boolean hasTheReleasesVersion() {
    return intergrid(folder, "--version").succeeded().out().strip().endsWith(" " + Release.VERSION);
  }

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
    String storedFacts = released.substring(0, released.indexOf("\n\n"));

    // Only the version that made a run repeats it, to tell each step.
    assertThat(intergrid(folder, "explain", results, "borrowed").succeeded().out())
        .startsWith(hasTheReleasesVersion() ? released : storedFacts);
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
  void aKilledRunGoesOnFromItsSnapshotsOrIsRefusedByAnotherVersion() throws IOException {
    Invocation resumed = resume("unfinished-run.zip");
    if (hasTheReleasesVersion()) {
      resumed.succeeded();
      assertResumedToTheReleasesRows();
    } else {
      assertThat(resumed.status()).isEqualTo(2);
      assertThat(resumed.err()).contains("cannot resume", "version");
    }
  }
}
