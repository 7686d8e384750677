package org.intergrid.server.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.live.wire.Decisions;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.CapacityChanged;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.TestDeployment;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Timeout(300)
@Tag("slow")
class HistoryRoutesTest {
  private static final String SCENARIO =
      """
      grids:
        - {name: a, sites: [{name: s, slots: 4, provisioning: {policy: fixed-share, share: 100%}}]}
        - {name: b, sites: [{name: s, slots: 16, provisioning: {policy: fixed-share, share: 100%}}]}
      peering: [{borrower: a, lender: b, price: 3600}]
      """;

  @TempDir Path folder;

  @Test
  void loansAreAccountedAndToldAndAnOverbookingIsCaughtAfterARestart() throws Exception {
    String ended;
    String story;
    try (TestDeployment deployment = TestDeployment.start(folder, SCENARIO)) {
      CheckedClient admin = deployment.admin();
      CheckedClient alice = deployment.as("alice", CertificateRole.USER);
      assertThat(admin.get("/api/v1/accounts").expect(200).path("items")).isEmpty();
      ended = alice.dve("{\"slots\": 8, \"duration\": 2}", "ended");
      JsonNode dve = alice.get(ended).json();
      JsonNode whole =
          admin
              .await("/api/v1/accounts", page -> page.at("/items/0/amount").asDouble(0) > 0)
              .at("/items/0");
      assertThat(whole.path("borrower").asString() + whole.path("lender").asString())
          .isEqualTo("ab");
      assertThat(whole.path("amount").asDouble())
          .isEqualTo(dve.path("cost").asDouble())
          .isEqualTo(whole.path("slot_seconds").asDouble())
          .isGreaterThanOrEqualTo(16);

      Instant lastSecond = Instant.parse(dve.path("end").asString()).minusSeconds(1);
      assertThat(amount(admin, "?from=" + lastSecond)).isEqualTo(8);
      assertThat(amount(admin, "?to=" + lastSecond))
          .isCloseTo(whole.path("amount").asDouble() - 8, within(1e-9));
      assertThat(admin.get("/api/v1/accounts?to=2020-01-01").expect(200).path("items")).isEmpty();
      assertThat(admin.get("/api/v1/accounts?from=yesterday").refusal(400))
          .contains("from: 'yesterday'");
      alice.get("/api/v1/accounts").refusal(403);

      story = alice.get(ended + "/story").expect(200).toString();
      assertThat(story)
          .containsSubsequence(
              "takes the request: 8 slots for 2s",
              "b offers 8 slots at b/s, to run from 20",
              "begins the work",
              "ends the lease")
          .contains("pays b", "records it as completed");
      deployment.as("bob", CertificateRole.USER).get(ended + "/story").refusal(404);

      admin.dve("{\"slots\": 16, \"duration\": \"1h\"}", "running");
      JsonNode open = admin.get("/api/v1/accounts").expect(200).at("/items/0");
      assertThat(open.path("amount")).isEqualTo(whole.path("amount"));
      assertThat(open.path("unsettled_amount").asDouble()).isPositive();
      assertThat(admin.get("/api/v1/history").status()).isEqualTo(200);
      assertThat(admin.get("/api/v1/audit").expect(200).path("violations").asInt()).isZero();
    }

    loseSlotsButKeepTheLease(folder.resolve("data/journal"));
    try (TestDeployment deployment = TestDeployment.start(folder, SCENARIO).expectingViolations()) {
      CheckedClient admin = deployment.admin();
      JsonNode audit = admin.await("/api/v1/audit", json -> json.path("violations").asInt() > 0);
      assertThat(audit.at("/items/0/text").asString()).isEqualTo("b/s runs 16 slots of 10");
      assertThat(admin.get("/metrics").text())
          .contains("intergrid_audit_violations_total 1.0", "intergrid_audit_lag_seconds");
      assertThat(admin.get(ended + "/story").expect(200).toString()).isEqualTo(story);
    }
    CheckedClient.assertEveryRouteAnswered("history");
  }

  private static double amount(CheckedClient admin, String query) {
    return admin.get("/api/v1/accounts" + query).expect(200).at("/items/0/amount").asDouble();
  }

  /** Writes the row that a faulty site would: it has fewer slots, and gives up no lease. */
  private static void loseSlotsButKeepTheLease(Path journalFolder) {
    try (Journal journal = Journal.open(null, journalFolder)) {
      List<Journal.StoredEvent> rows = journal.events("live|site:b/s", 0, 1000);
      Journal.StoredEvent last = rows.get(rows.size() - 1);
      long nowMs = System.currentTimeMillis();
      Decisions.Builder row =
          ((Decisions) last.event()).toBuilder().clearEvents().setDecidedMs(nowMs);
      row.getProgressBuilder().setNowMs(nowMs).setRows(row.getProgress().getRows() + 1);
      row.addEventsBuilder()
          .setAtMs(nowMs)
          .setEvent(Wire.pack(CapacityChanged.newBuilder().setUsable(10).build()));
      journal.run(
          "INSERT INTO event_journal (persistence_id, sequence_number, writer, write_timestamp,"
              + " adapter_manifest, event_ser_id, event_ser_manifest, event_payload)"
              + " SELECT persistence_id, sequence_number + 1, writer, write_timestamp, adapter_manifest,"
              + " event_ser_id, event_ser_manifest, ? FROM event_journal"
              + " WHERE persistence_id = 'live|site:b/s' AND sequence_number = "
              + last.sequence(),
          insert -> {
            insert.setBytes(1, row.build().toByteArray());
            return insert.executeUpdate();
          });
    }
  }
}
