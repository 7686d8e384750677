package org.intergrid.server.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.server.jobs.JobCalls.JOBS;
import static org.intergrid.server.jobs.JobCalls.awaitState;
import static org.intergrid.server.jobs.JobCalls.file;
import static org.intergrid.server.jobs.JobCalls.output;
import static org.intergrid.server.jobs.JobCalls.submit;
import static org.intergrid.testing.Loopback.url;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.TestDeployment;
import org.intergrid.testing.Loopback;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The limits on jobs' files, with real processes, and two web servers of which one is allowed. */
class JobFilesTest {
  private static final List<String> CONTACTS = new CopyOnWriteArrayList<>();

  @TempDir static Path folder;
  private static HttpServer allowed;
  private static HttpServer other;
  private static TestDeployment deployment;
  private static CheckedClient ada;

  @BeforeAll
  static void start() throws IOException {
    allowed = Loopback.webServer(exchange -> answer("allowed", exchange));
    other = Loopback.webServer(exchange -> answer("other", exchange));
    deployment =
        TestDeployment.start(
            folder,
            """
            grids:
              - {name: home, broker: {peers: [peer]}}
              - {name: peer, sites: [{name: real, slots: 8, driver: {policy: process, slots: 8}}]}
              - {name: brief, broker: {peers: [peer], prune-after: 2s}}
            brokers: {input-quota: 1KiB, output-quota: 1KiB, max-jobs: 20, allowed-hosts: ['127.0.0.1:%d']}
            """
                .formatted(allowed.getAddress().getPort()));
    ada = deployment.as("ada", CertificateRole.USER);
  }

  @AfterAll
  static void stop() {
    allowed.stop(0);
    other.stop(0);
    deployment.close();
  }

  private static void answer(String name, HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      CONTACTS.add(String.join(" ", name, exchange.getRequestMethod(), path, body));
      exchange.getResponseHeaders().add("Location", url(other, "/moved"));
      exchange.sendResponseHeaders(path.equals("/redirect") ? 302 : 200, 0);
      exchange.getResponseBody().write("fetched".getBytes(UTF_8));
    }
  }

  @Test
  void onlyAllowedHostsAreContacted() {
    String jdl =
        "Executable = \"cat\"; Arguments = \"x\"; StdOutput = \"o\"; OutputSandbox = \"o\";"
            + " InputSandbox = \"%s\"; OutputSandboxBaseDestURI = \"%s\"";
    String good = url(allowed, "/x");
    for (List<String> urls :
        List.of(List.of(url(other, "/x"), good), List.of(good, url(other, "/")))) {
      assertThat(ada.post(JOBS, file(jdl.formatted(urls.toArray())).toString()).refusal(400))
          .contains("not among the broker's allowed-hosts");
    }
    assertThat(CONTACTS).isEmpty();
    assertThat(
            ada.post(JOBS, file(jdl.formatted(url(allowed, "/redirect"), good)).toString())
                .refusal(400))
        .contains("answered 302");

    String body = file(jdl.formatted(good, url(allowed, "/results"))).toString();
    JsonNode first = ada.post(JOBS, body, "Idempotency-Key", "fetch").expect(201);
    // Neither a repeat nor another body under its key fetches anything.
    assertThat(ada.post(JOBS, body, "Idempotency-Key", "fetch").expect(201)).isEqualTo(first);
    ada.post(JOBS, body.replace("/results", "/else"), "Idempotency-Key", "fetch").expect(422);
    String id = first.path("id").asString();
    ada.await(JOBS + "/" + id, job -> job.path("output_transferred").asBoolean());
    assertThat(CONTACTS)
        .containsExactly(
            "allowed GET /redirect ", "allowed GET /x ", "allowed PUT /results/o fetched");
  }

  @Test
  void sandboxesKeepToTheirFoldersAndQuotas() throws IOException {
    String taking = "Executable = \"true\"; InputSandbox = \"%s\"";
    Path onServer = Files.writeString(folder.resolve("on-server"), "not the job's");
    assertThat(ada.post(JOBS, file(taking.formatted(onServer)).toString()).refusal(400))
        .contains("was not sent");
    ObjectNode leaving = file(taking.formatted("d"), "d", "x");
    ((ObjectNode) leaving.at("/files/0")).put("name", "../../x");
    assertThat(ada.post(JOBS, leaving.toString()).refusal(400)).contains("leaves the job's folder");
    assertThat(
            ada.post(JOBS, file(taking.formatted("big"), "big", "x".repeat(1025)).toString())
                .refusal(413))
        .contains("QUOTA_EXCEEDED", "input-quota");
    String many = "Executable = \"true\"; JobType = \"parametric\"; Parameters = 21";
    assertThat(ada.post(JOBS, file(many).toString()).refusal(413)).contains("max-jobs");

    String id = submit(ada, file("Executable = \"seq\"; Arguments = \"999\"; StdOutput = \"o\""));
    awaitState(ada, id, "done");
    assertThat(ada.get(JOBS + "/" + id + "/output").expect(200).path("problems").toString())
        .contains("quota");
  }

  @Test
  void aPrunedJobsFilesGoAndOthersStay() throws IOException {
    String echo = "Executable = \"echo\"; Arguments = \"%s\"; StdOutput = \"o\"";
    String kept = submit(ada, file(echo.formatted("kept")));
    output(ada, kept, "o");
    String pruned = submit(ada, file(echo.formatted("pruned")).put("grid", "brief"));
    ada.await(JOBS + "/" + pruned, json -> json.path("status").asInt(0) == 404);
    Path store = deployment.data().resolve("files");
    Path gone = null;
    try (var files = Files.list(store)) {
      for (Path file : files.toList()) {
        gone = Files.readString(file).equals("pruned\n") ? file : gone;
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
      }
    }
    Path awaited = gone;
    assertThat(awaited).isNotNull();
    ada.await("/api/v1/brokers", json -> !Files.exists(awaited));
    assertThat(output(ada, kept, "o")).isEqualTo("kept\n");
  }
}
