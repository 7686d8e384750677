package org.intergrid.sim.report;

import java.nio.file.Path;
import java.util.Map;
import org.intergrid.sim.audit.Transcript;
import org.intergrid.sim.results.HostReport;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.recording.RunRecorder;

/** Result folders for the tests of the report. */
final class Reports {
  private Reports() {}

  static Path write(RunInfo info, Transcript run, Path folder) {
    try (RunRecorder recorder = RunRecorder.toFolder(info, folder, false)) {
      run.play(recorder);
      recorder.finish(HostReport.oneProcess(0, Map.of(), 1));
    }
    return folder;
  }

  static Path write(Transcript run, Path folder) {
    return write(RunInfo.of("study", 1), run, folder);
  }

  /** A local job that waits, one that is rejected, and a request that runs at the other grid. */
  static Transcript federation(String borrower) {
    return new Transcript()
        .site(borrower + "/s", 4)
        .site("lender/s", 6)
        .contract(-1, borrower, "lender", 6)
        .local(borrower + "/s#1", 4, 0, 50, 400)
        .rejected(borrower + "/s#2", 9, 20, "too wide for " + borrower)
        .request("away", borrower + ">lender", "lender/s", 3, 110, 400);
  }
}
