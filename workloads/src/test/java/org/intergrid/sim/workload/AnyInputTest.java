package org.intergrid.sim.workload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.time.Times;
import org.intergrid.sim.workload.jobs.WorkloadJob;

/** Whatever a file holds, reading it gives sound jobs or an error that names the file. */
class AnyInputTest {
  private static final List<String> LOGS = List.of(Logs.SWF, Logs.GWF, Logs.SACCT);
  private static final List<String> PACKINGS = List.of("gz", "bz2", "xz", "zip");
  private static final List<String> SCRAPS =
      List.of(
          "",
          "|",
          "\n",
          "\r",
          "\t",
          " ",
          ";",
          "#",
          "\"",
          ",",
          "-",
          ".",
          "-1",
          "0",
          "1e99",
          "\0",
          "\uFEFF",
          "é",
          "99999999999999999999",
          "Unknown",
          "; Partition: 1 ",
          "0000-13-32",
          ":");

  @Property(tries = 1500, seed = "1", shrinking = ShrinkingMode.OFF)
  void editedText(@ForAll long seed, @ForAll @IntRange(max = 2) int format) throws IOException {
    Random random = new Random(seed * 3 + format);
    checkEdited(LOGS.get(format), TraceOptions.builder(), random);
  }

  static void checkEdited(String log, TraceOptions.Builder options, Random random)
      throws IOException {
    StringBuilder text = new StringBuilder(log);
    for (int edits = 1 + random.nextInt(5); edits > 0; edits--) {
      int at = random.nextInt(text.length() + 1);
      text.replace(at, at + random.nextInt(8), SCRAPS.get(random.nextInt(SCRAPS.size())));
    }
    check(text.toString().getBytes(UTF_8), options.lenient(random.nextBoolean()).build());
  }

  @Property(tries = 300, seed = "2", shrinking = ShrinkingMode.OFF)
  void damagedArchives(@ForAll long seed, @ForAll @IntRange(max = 3) int kind) throws IOException {
    Random random = new Random(seed);
    byte[] packed = Logs.pack(PACKINGS.get(kind), Logs.SACCT.getBytes(UTF_8));
    packed[random.nextInt(packed.length)] = (byte) random.nextInt();
    check(
        random.nextBoolean() ? packed : Arrays.copyOf(packed, random.nextInt(packed.length)),
        Logs.LENIENT);
  }

  @Property(tries = 200, seed = "3")
  void arbitraryBytes(@ForAll byte[] content, @ForAll boolean lenient) throws IOException {
    check(content, lenient ? Logs.LENIENT : TraceOptions.ALL);
  }

  private static void check(byte[] content, TraceOptions options) throws IOException {
    Path file = Files.write(Files.createTempFile("any", ".log"), content);
    try {
      Traces traces = new Traces();
      TraceSummary summary = traces.summary(file, options.reading());
      List<WorkloadJob> jobs = Logs.list(traces.workload(file, options, 1));
      long skipped = summary.skipped().values().stream().mapToLong(Long::longValue).sum();

      assertThat(jobs.size() + skipped).isEqualTo(summary.records());
      assertThat(jobs).isSortedAccordingTo(Comparator.comparingLong(WorkloadJob::submitMs));
      assertThat(jobs).extracting(WorkloadJob::number).doesNotHaveDuplicates();
      for (WorkloadJob job : jobs) {
        assertThat(job.slots()).isPositive();
        assertThat(job.submitMs()).isBetween(0L, Times.LONGEST);
        assertThat(job.runMs()).isBetween(0L, job.estimateMs());
        assertThat(job.estimateMs()).isLessThanOrEqualTo(Times.LONGEST);
      }
    } catch (BadInput refusal) {
      assertThat(refusal.getMessage()).startsWith(file + ":").hasLineCount(1);
    } finally {
      Files.delete(file);
    }
  }
}
