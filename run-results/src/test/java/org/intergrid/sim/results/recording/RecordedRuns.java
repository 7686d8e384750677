package org.intergrid.sim.results.recording;

import java.nio.file.Path;
import java.util.Map;
import org.intergrid.sim.audit.Transcript;
import org.intergrid.sim.results.HostReport;
import org.intergrid.sim.results.RunInfo;
import org.intergrid.sim.results.Summary;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A small run, and ways to put one through a recorder. */
final class RecordedRuns {
  static final RunInfo INFO = RunInfo.of("test", 7);
  private static final HostReport HOST = HostReport.oneProcess(12, Map.of("no size", 3L), 5);

  private RecordedRuns() {}

  /** Grid a runs a local job and a request at home, and borrows from b for another request. */
  static Transcript federation() {
    return new Transcript()
        .site("a/s", 4)
        .site("b/s", 6)
        .contract(-1, "a", "b", 6)
        .local("a/s#1", 2, 0, 50, 55)
        .rejected("a/s#2", 9, 20, "needs 9 slots, and the site has 4")
        .request("home", "a", "a/s", 1, 110, 200)
        .request("away", "a>b", "b/s", 3, 310, 400);
  }

  static Summary summarise(RunInfo info, Transcript run) {
    try (RunRecorder recorder = RunRecorder.summaryOnly(info)) {
      run.play(recorder);
      return recorder.finish(HOST);
    }
  }

  static Summary write(RunInfo info, Transcript run, Path out, boolean secondThread) {
    try (RunRecorder recorder = RunRecorder.toFolder(info, out, secondThread)) {
      run.play(recorder);
      return recorder.finish(HOST);
    }
  }

  static JsonNode json(Path folder) {
    return JsonMapper.shared().readTree(folder.resolve("summary.json"));
  }
}
