package org.intergrid.sim.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import org.intergrid.sim.workload.log.ReadOptions;
import org.intergrid.testing.PublicData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected counts were taken from the files with awk. */
class RealLogsTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          swf/CEA-Curie-2011-2.1-cln.swf.gz, swf, 312826, 312807
          swf/KTH-SP2-1996-2.swf, swf, 28489, 28489
          swf/LCG-2005.swf.gz, swf, 188041, 188041
          swf/NASA-iPSC-1993-3.1-cln.swf.gz, swf, 18239, 18239
          swf/UniLu-Gaia-2014-1.swf, swf, 51987, 51860
          swf/excerpts/ANL-Intrepid-head.swf, swf, 10, 10
          swf/excerpts/DAS2-fs1-head.swf.gz, swf, 40, 40
          swf/excerpts/HPC2N-head.swf, swf, 3170, 3145
          swf/excerpts/LANL-O2K-head.swf, swf, 10, 10
          swf/variants/MetaCentrum-wagap-2013.swf, swf, 17900, 17898
          swf/variants/NASA-iPSC-1993-3.1-cln.swf.zip, swf, 18239, 18239
          gwf/NorduGrid-2005-09.gwf, gwf, 3264, 3264
          sacct/aalto-custom-delimiter.txt, sacct, 5, 1
          sacct/aalto-steps.txt, sacct, 5, 1
          sacct/ceems-tz-offset.txt, sacct, 12, 10
          sacct/ub-all-columns-multiline.txt, sacct, 13, 2
          sacct/ub-micro-cluster.txt, sacct, 500, 500
          sacct/ub-pipe-in-jobname.txt, sacct, 4, 4
          sacct/xdmod-array-ids.txt, sacct, 6, 6
          sacct/xdmod-non-ended.txt, sacct, 2, 0
          sacct/xdmod-phillips.txt, sacct, 4285, 4046
          """)
  void accountsForEveryRecord(String name, String format, long records, long usable) {
    TraceSummary log = new Traces().summary(PublicData.file(name), ReadOptions.STRICT);

    assertThat(log.format()).isEqualTo(format);
    assertThat(log.records()).isEqualTo(records);
    assertThat(log.usable()).isEqualTo(usable);
    assertThat(log.skipped().values().stream().mapToLong(Long::longValue).sum())
        .isEqualTo(records - usable);
  }

  @Test
  void refusesTheWorkflowDialectByName() {
    Path file = PublicData.file("gwf/opendc-workflow-dialect.gwf");

    assertThatThrownBy(() -> new Traces().summary(file, ReadOptions.STRICT))
        .hasMessageContaining(":1: this is OpenDC's workflow format");
  }

  @Test
  void refusesAFragmentUnlessLenient() {
    Path file = PublicData.file("sacct/ub-all-columns-2021-01.txt");

    assertThatThrownBy(() -> new Traces().summary(file, ReadOptions.STRICT))
        .hasMessageContaining("the line has 74 fields, but the log has 107 columns");
    assertThat(new Traces().workload(file, Logs.LENIENT, 1))
        .filteredOn(job -> job.number().matches("483097[4-7]"))
        .hasSize(4)
        .allMatch(
            job -> job.slots() == 40 && job.runMs() == 259_222_000 && job.user().equals("user005"));
  }

  @Test
  void realignsRecordsWithDelimitersInSeveralColumns() {
    Path file = PublicData.file("sacct/ub-all-columns-multiline.txt");
    TraceOptions options = TraceOptions.builder().partitions(List.of("partition001")).build();

    assertThat(new Traces().workload(file, options, 1).skipped())
        .containsEntry("same run as an earlier record", 4L);
    assertThat(new Traces().workload(file, options, 1))
        .hasSize(1)
        .allMatch(
            job ->
                job.slots() == 2 && job.estimateMs() == 86_400_000 && job.user().equals("user001"));
  }

  @Test
  void findsTheLoggedWaitOfAPartition() {
    TraceSummary log =
        new Traces().summary(PublicData.file("sacct/xdmod-phillips.txt"), ReadOptions.STRICT);
    TraceSummary.Part black = log.partitions().get(2);

    assertThat(black.name()).isEqualTo("black");
    assertThat(black.usage().meanLoggedWaitMs()).isCloseTo(16_950_059, within(100.0));
  }
}
