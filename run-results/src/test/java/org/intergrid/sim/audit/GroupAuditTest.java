package org.intergrid.sim.audit;

import static org.assertj.core.api.Assertions.assertThat;

import org.intergrid.protocol.Address;
import org.intergrid.protocol.wire.BatchFacts;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.protocol.wire.LocalJob;
import org.intergrid.protocol.wire.LocalJobQueued;
import org.intergrid.protocol.wire.LocalJobStarted;
import org.intergrid.protocol.wire.SiteConfig;
import org.intergrid.protocol.wire.SiteConfigured;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupAuditTest {
  private static final Address SITE = Address.site("a/s");

  private static LocalJobQueued part(String id) {
    return LocalJobQueued.newBuilder()
        .setJob(
            LocalJob.newBuilder()
                .setId(id)
                .setSlots(1)
                .setBatch(BatchFacts.newBuilder().setGroup("7").setGroupSize(2)))
        .build();
  }

  @ParameterizedTest
  @CsvSource({"5, 0", "6, 1"})
  void partsMustStartAtOneInstant(long secondStartMs, int violations) {
    Auditor auditor = new Auditor();
    auditor.accept(
        0,
        SITE,
        SiteConfigured.newBuilder().setConfig(SiteConfig.newBuilder().setSlots(2)).build());
    auditor.accept(0, SITE, CapacityChanged.newBuilder().setUsable(2).build());
    auditor.accept(0, SITE, part("7+0"));
    auditor.accept(0, SITE, part("7+1"));
    auditor.accept(5, SITE, LocalJobStarted.newBuilder().setId("7+0").build());
    auditor.accept(secondStartMs, SITE, LocalJobStarted.newBuilder().setId("7+1").build());

    assertThat(auditor.violationCount()).isEqualTo(violations);
  }
}
