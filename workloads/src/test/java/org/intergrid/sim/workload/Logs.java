package org.intergrid.sim.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.intergrid.sim.workload.jobs.Workload;
import org.intergrid.sim.workload.jobs.WorkloadJob;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Small logs for tests, and ways to save and read them. */
public final class Logs {
  public static final String SWF =
      """
      ; MaxProcs: 16 (two racks)
      ; Partition: 2 Genève
      1 0 5 100 4 -1 -1 4 200 -1 1 7 1 -1 1 1 -1 -1
      2 10 -1 0.6 -1 -1 -1 2 -1 -1 5 8 1 -1 1 2 -1 -1
      3 20 0 -1 4 -1 -1 4 200 -1 0 7 1 -1 1 2 -1 -1
      """;

  public static final String GWF =
      gwf("a1", 1125553223, 67, "Zoë", "Oslo") + gwf("a2", 1125553300, 10, "U2", "Tromsø");

  public static final String SACCT =
      """
      JobID|JobName|Partition|User|Submit|Start|End|Elapsed|Timelimit|NCPUS|State
      7|fit|été|zoé|2024-03-01T10:00:00|2024-03-01T10:00:30|2024-03-01T11:00:30|01:00:00|1-00:00:00|8|COMPLETED
      7.batch|batch|||2024-03-01T10:00:30|2024-03-01T10:00:30|2024-03-01T11:00:30|01:00:00||8|COMPLETED
      8_2|x|long|al|2024-03-01T10:01:00|2024-03-01T10:01:00|2024-03-01T10:01:05|00:05|Partition_Limit|1|CANCELLED by 12
      """;

  public static final TraceOptions LENIENT = TraceOptions.builder().lenient(true).build();

  private Logs() {}

  public static String swf(
      Object number, Object submit, Object run, Object slots, int status, int part) {
    return "%s %s -1 %s %s -1 -1 -1 -1 -1 %d -1 -1 -1 -1 %d -1 -1\n"
        .formatted(number, submit, run, slots, status, part);
  }

  public static String gwf(String id, long submit, long run, String user, String site) {
    return "%s\t%d\t3\t%d\t1\t-1\t-1\t1\t-1\t-1\t1\t%s\tG\t-1\tQ\t-1\thome\t%s%s\n"
        .formatted(id, submit, run, user, site, "\t-1".repeat(11));
  }

  public static Path save(Path folder, byte[] content) {
    try {
      return Files.write(folder.resolve("log"), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Workload read(Path folder, byte[] content, TraceOptions options) {
    return new Traces().workload(save(folder, content), options, 10);
  }

  public static Workload read(Path folder, String text, TraceOptions options) {
    return read(folder, text.getBytes(UTF_8), options);
  }

  public static Workload read(Path folder, String text) {
    return read(folder, text, TraceOptions.ALL);
  }

  public static List<WorkloadJob> list(Workload workload) {
    List<WorkloadJob> jobs = new ArrayList<>();
    workload.forEach(jobs::add);
    return jobs;
  }

  public static byte[] pack(String kind, byte[] content) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = packer(kind, packed)) {
      out.write(content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  public static OutputStream packer(String kind, OutputStream out) throws IOException {
    return switch (kind) {
      case "gz" -> new GZIPOutputStream(out);
      case "bz2" -> new BZip2CompressorOutputStream(out, 1);
      case "xz" -> new XZOutputStream(out, new LZMA2Options(0));
      case "zip" -> {
        ZipOutputStream zip = new ZipOutputStream(out);
        zip.putNextEntry(new ZipEntry("logs/"));
        zip.putNextEntry(new ZipEntry("logs/README.txt"));
        zip.write('x');
        zip.putNextEntry(new ZipEntry("logs/log"));
        yield zip;
      }
      default -> out;
    };
  }
}
