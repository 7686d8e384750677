package org.intergrid.sim.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.sim.workload.Logs.list;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import org.intergrid.sim.workload.jobs.WorkloadJob;

/**
 * The same random jobs, written in each format, are read back; and damage to them is refused
 * cleanly.
 */
@Tag("slow")
class EveryFormatTest {
  private static final long EPOCH = 1_709_539_200;
  private static final Map<String, String> MAPPING =
      Map.of(
          "id",
          "n",
          "submit",
          "at",
          "run",
          "took",
          "slots",
          "width",
          "estimate",
          "limit in minutes",
          "user",
          "who");

  private enum Form {
    TABLE(
        "JobID        User      Submit ElapsedRaw TimelimitRaw NCPUS\n-------- -------- ----------- ---------- ------------ -----\n",
        "%-8s %8s %11d %10d %12d %5d",
        "\n",
        "\n"),
    SACCT(
        "JobID|User|Submit|ElapsedRaw|TimelimitRaw|NCPUS|NNodes|ReqMem|AllocTRES|Constraints\n",
        "%s+0|%s|%d|%d|%d|%d|1|2Gn|gres/gpu=1|a&b",
        "\n",
        "\n"),
    CSV("n,who,at,took,limit,width\n", "%s,\"%s\",%d,%d.0,%d,%d", "\r\n", ""),
    JSON(
        "{\"jobs\": [",
        "{\"job_id\": %s, \"user\": \"%s\", \"time\": {\"submission\": %d, \"start\": %3$d, \"end\": 1809539200, \"elapsed\": %4$d, \"limit\": {\"number\": %5$d}}, \"required\": {\"CPUs\": %6$d}}",
        ",\n",
        "]}"),
    BATSIM(
        "{\"jobs\": [",
        "{\"id\": %s, \"user\": \"%s\", \"subtime\": %d, \"profile\": \"p%d\", \"walltime\": \"%dm\", \"res\": %d}",
        ",",
        "], \"profiles\": {"
            + IntStream.range(0, 9)
                .mapToObj(i -> "\"p%d\": {\"type\": \"delay\", \"delay\": %d}".formatted(i, i))
                .collect(Collectors.joining(","))
            + "}}");

    private final String opening;
    private final String row;
    private final String between;
    private final String closing;

    Form(String opening, String row, String between, String closing) {
      this.opening = opening;
      this.row = row;
      this.between = between;
      this.closing = closing;
    }

    String write(List<WorkloadJob> jobs) {
      return jobs.stream()
          .map(
              job ->
                  String.format(
                      Locale.ROOT,
                      row,
                      job.number(),
                      job.user(),
                      EPOCH + job.submitMs() / 1000,
                      job.runMs() / 1000,
                      job.estimateMs() / 60_000,
                      job.slots()))
          .collect(Collectors.joining(between, opening, closing));
    }

    TraceOptions.Builder options() {
      return TraceOptions.builder().mapping(this == CSV ? MAPPING : Map.of());
    }
  }

  private static List<WorkloadJob> jobs(Random random) {
    List<WorkloadJob> jobs = new ArrayList<>();
    long submitMs = 0;
    for (int left = 1 + random.nextInt(8); left > 0; left--) {
      jobs.add(
          new WorkloadJob(
              "" + left,
              submitMs,
              1 + random.nextInt(9999),
              1000L * random.nextInt(9),
              60_000L * (1 + random.nextInt(5000)),
              "zoë" + random.nextInt(99),
              -1));
      submitMs += 1000L * random.nextInt(100_000);
    }
    return jobs;
  }

  @Property(tries = 200, seed = "1", shrinking = ShrinkingMode.OFF)
  void jobsComeBack(@ForAll long seed, @ForAll Form form) throws IOException {
    List<WorkloadJob> jobs = jobs(new Random(seed));
    Path file = Files.writeString(Files.createTempFile("form", ".log"), form.write(jobs));
    try {
      assertThat(list(new Traces().workload(file, form.options().build(), 1)))
          .usingRecursiveFieldByFieldElementComparatorOnFields(
              "submitMs", "slots", "runMs", "estimateMs", "user")
          .isEqualTo(jobs);
    } finally {
      Files.delete(file);
    }
  }

  @Property(tries = 3000, seed = "2", shrinking = ShrinkingMode.OFF)
  void editedText(@ForAll long seed, @ForAll Form form) throws IOException {
    Random random = new Random(seed);
    AnyInputTest.checkEdited(form.write(jobs(random)), form.options(), random);
  }
}
