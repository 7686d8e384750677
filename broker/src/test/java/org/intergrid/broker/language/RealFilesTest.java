package org.intergrid.broker.language;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.intergrid.broker.text.SourceText;
import org.intergrid.broker.wire.JobDescription;
import org.intergrid.protocol.BadInput;
import org.intergrid.testing.PublicData;
import org.junit.jupiter.api.Test;

/** Job files from gLite, DIRAC, UNICORE, ARC, GridWay, JSAGA and Genesis II. */
class RealFilesTest {
  private static final Map<String, String> REFUSED =
      Map.ofEntries(
          entry("test.jdl", "7: JobType 'processing' is unknown"),
          entry("testWF.jdl", "4: a value is expected, not '%'"),
          entry("testWFSIO.jdl", "6: JobType must be a string"),
          entry("ui-fake.jdl", "2: Executable is missing"),
          entry("34508.jdl", "4: file 'data/example.jdl' cannot be read"),
          entry("35250.jdl", "10: file 'lib/data/test35250.jdl' cannot be read"),
          entry("36145.jdl", "8: file 'lib/data/example.jdl' cannot be read"),
          entry("dag2.jdl", "7: file 'test_dag.jdl' cannot be read"),
          entry("HPCProfileExample.xml", "The prefix \"jsdl-hpcpa\""),
          entry("agu-jsdl.xml", "ARC's own language"),
          entry("jsaga-default.jsdl", "JSAGA's extension"),
          entry("empty.jsdl", "there is no <Application>"),
          entry("date_with_inlinedata.jsdl", "'Date' is only named"),
          entry("date_with_resources.jsdl", "'Date' is only named"),
          entry("hpcp_sleep.jsdl", "'Sleep' is only named"),
          entry("hpcp_sleep_other_namespace.jsdl", "'Sleep' is only named"),
          entry("large-chunk-try4.jsdl", "the substring starts at 51"));

  /** Files of several jobs or of wide ones, as "jobs x slots". The rest are "1x1". */
  private static final Map<String, String> SHAPES =
      Map.ofEntries(
          entry("27797.jdl", "2x1"),
          entry("30308.jdl", "1x4"),
          entry("mpi-job.jdl", "1x2"),
          entry("mpi-start-fortran.jdl", "1x2"),
          entry("31669.jdl", "3x1"),
          entry("34510.jdl", "20x1"),
          entry("40982.jdl", "10x1"),
          entry("77055.jdl", "5x1"),
          entry("dag.jdl", "3x1"),
          entry("POSIXProfileExample.xml", "1x10"),
          entry("spmd.jsdl", "1x8"),
          entry("spmd2.jsdl", "1x8"),
          entry("sweep-example1.xml", "3x1"),
          entry("sweep-stage-ins.xml", "2x1"),
          entry("example-mpi-jsdl.xml", "1x5"),
          entry("example-multi.xml", "5x1"),
          entry("hostname-parameter-sweep-100.jsdl", "100x1"),
          entry("ls-parameter-sweep-100K.jsdl", "100000x1"),
          entry("parameter-sweep-mpi.jsdl", "4x8"),
          entry("simple-mpi.jsdl", "1x8"));

  private static List<JobDescription> read(Path file) throws IOException {
    return JobFiles.read(SourceText.of(file.getFileName().toString(), Files.readAllBytes(file)));
  }

  @Test
  void eachIsReadOrRefusedWithItsCause() throws IOException {
    Map<String, String> refused = new TreeMap<>();
    Map<String, String> shapes = new TreeMap<>();
    for (String folder : List.of("jdl", "jsdl")) {
      try (Stream<Path> all = Files.walk(PublicData.file(folder))) {
        for (Path file : all.filter(f -> f.toString().matches(".*\\.(js?dl|xml)")).toList()) {
          String name = file.getFileName().toString();
          try {
            List<JobDescription> jobs = read(file);
            shapes.put(name, jobs.size() + "x" + jobs.get(0).getSlots());
          } catch (BadInput e) {
            refused.put(name, e.getMessage());
          }
        }
      }
    }
    assertThat(refused).containsOnlyKeys(REFUSED.keySet());
    refused.forEach(
        (name, message) -> assertThat(message).matches(".+:\\d+: .+").contains(REFUSED.get(name)));
    shapes.values().removeIf("1x1"::equals);
    assertThat(shapes).isEqualTo(SHAPES);
  }

  @Test
  void parametersReachTheirPlaces() throws IOException {
    assertThat(read(PublicData.file("jdl/wms-test-suite/77055.jdl")))
        .extracting(JobDescription::getStdout)
        .containsExactly("echo0.out", "echo2.out", "echo4.out", "echo6.out", "echo8.out");
    assertThat(read(PublicData.file("jsdl/unicore/sweep-example1.xml")))
        .extracting(job -> job.getArguments(3))
        .containsExactly("cat", "dog", "bird");
    JobDescription last = read(PublicData.file("jsdl/genesis2/parameter-sweep-mpi.jsdl")).get(3);
    assertThat(last.getArgumentsList()).containsExactly("4");
    assertThat(last.getOutputs(2).getLocation()).endsWith("hostname-4.txt");
  }
}
