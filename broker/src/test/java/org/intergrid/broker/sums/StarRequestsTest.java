package org.intergrid.broker.sums;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.broker.wire.JobDescription;
import org.intergrid.broker.wire.StagedFile;
import org.intergrid.testing.PublicData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Requests that the STAR collaboration's members wrote. */
class StarRequestsTest {
  private static SumsRequest read(String name, Map<String, String> entities) throws IOException {
    return SumsReader.read(
        name, Files.readAllBytes(PublicData.file("sums/jobs/" + name)), entities);
  }

  private static Map<String, String> entities() {
    Map<String, String> all = new HashMap<>(Map.of("MAXFILES", "30", "FILEN", "~physics"));
    String names =
        "RUN TRIGVER STARLib MuDstList JOBOUTDIR OUTNAME OUTDIR SETUPFILE MACRO SOURCE ROOTSETUP"
            + " LIBBRIGHT CONFIG DATABASE FILET PROD TRIG";
    List.of(names.split(" ")).forEach(name -> all.put(name, "my" + name));
    return all;
  }

  @ParameterizedTest
  @CsvSource({
    "2016Embedding.xml,1,COMMAND,0,0,cd ${SUBMITTINGDIRECTORY}",
    "SchedulerExample.xml,1,CATALOG,0,1,root4star -q -b",
    "fwd-daq.xml,1,FILELIST,3,1,echo \"JOBINDEX",
    "hjpdsf.xml,200,,0,0,time",
    "makeEEmcTreesPart1.xml,1,CATALOG,3,0,echo User code",
    "moretags.xml,1,FILELIST,0,0,cd $SUBMITTINGDIRECTORY",
    "recosim.xml,1,FILE,0,1,# ---",
    "scheduler_template.xml,1,CATALOG,7,1,stardev",
    "submit_gen_jpsi.xml,100,,2,1,echo \"JOBINDEX"
  })
  void eachIsRead(String name, int jobs, DataQuery.Scheme input, int sent, int kept, String start)
      throws IOException {
    SumsRequest request = read(name, entities());
    assertThat(request.command()).startsWith(start);
    assertThat(request.inputs().stream().map(DataQuery::kind).findFirst().orElse(null))
        .isEqualTo(input);
    assertThat(request.sandbox()).hasSize(sent);
    assertThat(request.outputs()).hasSize(kept);
    assertThat(SumsJobs.describe(request)).hasSize(jobs).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({
    "makeEEmcTreesPart1.xml,25,RUN",
    "moretags.xml,7,STARLib",
    "scheduler_template.xml,5,JOBOUTDIR"
  })
  void aTemplateWithoutItsEntitiesIsRefused(String name, int line, String entity)
      throws IOException {
    byte[] template = Files.readAllBytes(PublicData.file("sums/jobs/" + name));
    assertThatThrownBy(() -> SumsReader.read(name, template, Map.of()))
        .hasMessageStartingWith(name + ":" + line + ": the entity &" + entity + "; has no value");
  }

  @Test
  void detailsSurvive() throws IOException {
    JobDescription last = SumsJobs.describe(read("submit_gen_jpsi.xml", Map.of())).get(99);
    assertThat(last.getStdout()).matches("log_[0-9A-F]{32}_99\\.log");
    assertThat(last.getArguments(4)).isEqualTo("singularity");
    assertThat(last.getInputsList())
        .extracting(StagedFile::getName)
        .containsExactly("StRoot", ".sl73_x8664_gcc485");

    DataQuery query = read("scheduler_template.xml", entities()).inputs().get(0);
    assertThat(query.limit()).isEqualTo(30);
    assertThat(query.conditions())
        .contains(
            new Condition("filename", "~", "physics"), new Condition("storage", "!~", "HPSS"));
    assertThat(read("2016Embedding.xml", Map.of()).command()).contains("' >& ${logFile}");
  }
}
