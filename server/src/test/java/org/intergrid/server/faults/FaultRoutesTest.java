package org.intergrid.server.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.server.CheckedClient.column;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.protocol.policy.AdmissionPolicy;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.TestDeployment;
import org.intergrid.server.client.Job;
import org.intergrid.sim.scenario.Site;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Timeout(300)
@Tag("slow")
class FaultRoutesTest {
  private static final String FAULTS = "/api/v1/faults";
  private static final String SCENARIO =
      """
      grids:
        - name: g
          admission: picky
          sites:
            - {name: bad, slots: 4, scheduler: stumbling, workload: {model: poisson, jobs: 2, slots: 4, mean-gap: 1ms, mean-run: 200ms, run-times: fixed}}
            - {name: good, slots: 2}
      """;

  @TempDir Path folder;

  /** Fails when a job ends while another waits. */
  public static final class Stumbling implements LocalScheduler {
    @Override
    public String name() {
      return "stumbling";
    }

    @Override
    public String summary() {
      return "Fails.";
    }

    @Override
    public void onArrival(Job job, Site site) {
      if (site.earliestStart(job) == site.nowMs()) {
        site.start(job);
      }
    }

    @Override
    public void onChange(Site site) {
      throw new IllegalStateException("bug in my scheduler");
    }
  }

  /** Recurses without end for one user. */
  public static final class Picky implements AdmissionPolicy {
    @Override
    public String name() {
      return "picky";
    }

    @Override
    public String summary() {
      return "Fails.";
    }

    @Override
    public String refusal(Applicant applicant) {
      return applicant.user().equals("deep") ? refusal(applicant) + "" : null;
    }
  }

  private TestDeployment start() throws IOException {
    Path jar = folder.resolve("policies.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (Class<?> policy : List.of(Stumbling.class, Picky.class)) {
        out.putNextEntry(new JarEntry("META-INF/services/" + policy.getInterfaces()[0].getName()));
        out.write(policy.getName().getBytes(StandardCharsets.UTF_8));
      }
    }
    return TestDeployment.start(folder, SCENARIO, 1.0, 100_000, List.of(jar));
  }

  private static String reasonOf(CheckedClient caller, String request) {
    JsonNode ended = caller.get(caller.dve(request, "ended")).json();
    assertThat(ended.path("outcome").asString()).isEqualTo("failed");
    return ended.path("reason").asString();
  }

  private static void awaitHealth(CheckedClient caller, String status) {
    caller.await("/healthz", health -> health.path("status").asString().equals(status));
  }

  @Test
  void faultsAreShownTheRestServesAndARetryOrARestartIsTheWayBack() throws IOException {
    String wide = "{\"slots\": 4, \"duration\": \"100ms\"}";
    String narrow = "{\"slots\": 1, \"duration\": \"100ms\"}";
    try (TestDeployment deployment = start()) {
      CheckedClient admin = deployment.admin();
      CheckedClient deep = deployment.as("deep", CertificateRole.USER);
      awaitHealth(admin, "degraded");
      assertThat(reasonOf(admin, wide)).contains("'stumbling'", "g/bad", "bug in my scheduler");
      assertThat(reasonOf(deep, narrow)).contains("'picky'", "StackOverflowError");
      reasonOf(deep, narrow);
      assertThat(admin.get(admin.dve(narrow, "ended")).json().path("sites").toString())
          .isEqualTo("[\"g/good\"]");

      JsonNode faults = admin.await(FAULTS, page -> page.at("/items/0/count").asInt(0) == 2);
      assertThat(column(faults, "source")).containsExactly("gateway:g", "site:g/bad");
      assertThat(column(faults, "policy")).containsExactly("picky", "stumbling");
      assertThat(column(faults, "impaired")).containsExactly("false", "true");
      assertThat(admin.get("/metrics").text())
          .contains(
              "intergrid_faults_total 3.0",
              "intergrid_faults_active 2.0",
              "intergrid_components_impaired 1.0");

      deep.get(FAULTS).expect(403);
      assertThat(
              column(
                  deployment.as("good@g", CertificateRole.PROVIDER).get(FAULTS).json(), "source"))
          .isEmpty();
      JsonNode retried =
          deployment.as("bad@g", CertificateRole.PROVIDER).post(FAULTS + "/retry", "").expect(202);
      assertThat(retried.path("sources").toString()).isEqualTo("[\"site:g/bad\"]");
      admin.await(FAULTS, page -> column(page, "active").equals(List.of("true", "false")));
      assertThat(admin.get(admin.dve(wide, "ended")).json().path("outcome").asString())
          .isEqualTo("completed");
    }
    try (TestDeployment deployment = start()) {
      CheckedClient admin = deployment.admin();
      awaitHealth(admin, "ready");
      assertThat(column(admin.get(FAULTS).json(), "count")).containsExactly("2", "1");
    }
    CheckedClient.assertEveryRouteAnswered("faults");
  }
}
