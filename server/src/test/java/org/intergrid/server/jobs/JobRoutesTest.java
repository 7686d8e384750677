package org.intergrid.server.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.server.jobs.JobCalls.JOBS;
import static org.intergrid.server.jobs.JobCalls.awaitState;
import static org.intergrid.server.jobs.JobCalls.file;
import static org.intergrid.server.jobs.JobCalls.output;
import static org.intergrid.server.jobs.JobCalls.submit;

import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.intergrid.broker.bpdl.BpdlReader;
import org.intergrid.broker.text.SourceText;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.TestDeployment;
import org.intergrid.server.client.Job;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The brokers' routes, with real processes. */
class JobRoutesTest {
  private static final String SLEEPER = "Executable = \"/bin/sleep\"; Arguments = \"120\"";

  @TempDir static Path folder;
  private static TestDeployment deployment;
  private static CheckedClient ada;

  @BeforeAll
  static void start() {
    deployment =
        TestDeployment.start(
            folder,
            """
            grids:
              - {name: home, broker: {peers: [peer]}}
              - name: peer
                sites:
                  - {name: real, slots: 8, driver: {policy: process, slots: 8}}
                  - {name: model, slots: 64, provisioning: on-request}
            catalogue:
              - {site: peer/real, environment: {SITE: real}, setup: ['export READY=yes']}
            replicas:
              - {name: /f, sites: {peer/real: /data/f}}
            """);
    ada = deployment.as("ada", CertificateRole.USER);
  }

  @AfterAll
  static void stop() {
    deployment.close();
  }

  @Test
  void argumentsStayArgumentsThroughEveryWrapper() {
    String jdl =
        """
        Executable = "run.sh"; Arguments = {"a b", "$(echo no)", "'; echo no", "*", ""};
        Environment = {"PLAIN=1", "MIXED=$SITE-${PLAIN} $(echo no) `echo no` '"};
        Prologue = "/bin/echo"; PrologueArguments = "'; before'"; Epilogue = "/bin/cat";
        StdInput = "in"; StdOutput = "out"; InputSandbox = {"bin/run.sh", "in"}; InputData = "lfn:/f"
        """;
    String script =
        "#!/bin/sh\nprintf '[%s]' \"$@\" \"$MIXED\" \"$READY\" \"$INTERGRID_INPUT_DATA\"";
    String id = submit(ada, file(jdl, "bin/run.sh", script, "in", "after"));

    assertThat(output(ada, id, "out"))
        .isEqualTo(
            "; before\n[a b][$(echo no)]['; echo no][*][]"
                + "[real-1 $(echo no) `echo no` '][yes][/data/f]after");
    assertThat(awaitState(ada, id, "done").path("broker").asString()).isEqualTo("peer");
    ada.await(JOBS + "/" + id, job -> job.path("output_transferred").asBoolean());
    assertThat(ada.get(JOBS + "/" + id + "/log").expect(200).findValuesAsString("event"))
        .startsWith("JOB_REGISTERED", "JOB_TRANSFERRED", "JOB_REFUSED", "JOB_TRANSFERRED")
        .endsWith("JOB_ACCEPTED", "JOB_RUNNING", "JOB_DONE", "JOB_OUTPUT_TRANSFERRED");
  }

  @Test
  void aDagPassesFilesOnAndStopsAtAFailure() {
    String id =
        submit(
            ada,
            file(
                """
                Type = "dag"; Dependencies = {{use, never}}; Nodes = [
                  make = [Executable = "echo"; Arguments = "made"; StdOutput = "m"; OutputSandbox = "m"];
                  use = [Executable = "cat"; Arguments = "m missing"; StdOutput = "u";
                         InputSandbox = root.nodes.make.description.OutputSandbox];
                  never = [Executable = "true"]]
                """));
    assertThat(output(ada, id + ".2", "u")).isEqualTo("made\n");
    assertThat(awaitState(ada, id + ".2", "done").path("exit_code").asInt()).isEqualTo(1);
    JsonNode aborted = awaitState(ada, id + ".3", "aborted");
    assertThat(aborted.path("grid").asString()).isEqualTo("home");
    assertThat(List.of("broker", "site", "dve")).allMatch(key -> aborted.path(key).isNull());
    assertThat(new Job(aborted).site()).isEmpty();
    String log = JOBS + "/" + id + ".1/log?limit=1";
    String next = ada.get(log).expect(200).path("next").asString();
    assertThat(ada.get(log + "&after=" + next).expect(200).findValuesAsString("event"))
        .containsExactly("JOB_TRANSFERRED");
    JsonNode first = ada.get(JOBS + "?limit=2&id=" + id).expect(200);
    JsonNode rest = ada.get(JOBS + "?id=" + id + "&after=" + first.path("next").asString()).json();
    assertThat(rest.findValuesAsString("name")).containsExactly("never");
  }

  @Test
  void noUserSeesOrCancelsAnothersJob() {
    CheckedClient owner = deployment.as("owner", CertificateRole.USER);
    CheckedClient bob = deployment.as("bob", CertificateRole.USER);
    String id = submit(owner, file(SLEEPER));
    String path = JOBS + "/" + id;
    awaitState(owner, id, "running");

    for (String route : List.of("", "/log", "/output", "/output/file?name=x")) {
      assertThat(bob.get(path + route).refusal(404)).startsWith("NO_SUCH_JOB");
    }
    assertThat(bob.delete(path).expect(404).path("type").asString()).endsWith(":NO_SUCH_JOB");
    assertThat(bob.delete(JOBS).refusal(404)).startsWith("NO_JOBS_FOR_SUCH_USER");
    bob.delete(JOBS + "?user=owner").expect(403);
    bob.get(JOBS + "?id=" + id).expect(404);
    bob.post(path + "/notifications", "{\"reason\": \"JOB_CANCELLED\"}").expect(403);
    assertThat(bob.get(JOBS).expect(200).path("items")).isEmpty();
    assertThat(bob.get("/api/v1/dves").expect(200).path("items")).isEmpty();

    owner.delete(JOBS + "/").expect(404);
    assertThat(owner.get(path + "/output").refusal(409)).startsWith("NO_SUCH_DONE_JOB");
    assertThat(owner.delete(JOBS).expect(200).at("/cancelled/0").asString()).isEqualTo(id);
    awaitState(owner, id, "cancelled");
    assertThat(owner.delete(path).expect(200).path("cancelled")).isEmpty();
  }

  /** Submits a job that never ends, and waits until it has written to both its streams. */
  private static String submitEndless(String name, String more) {
    Path written = folder.resolve(name);
    String program = "#!/bin/sh\necho so far; echo warning >&2; : >'" + written + "'; sleep 600";
    String jdl =
        "Executable = \"run\"; InputSandbox = \"run\"; StdOutput = \"o\"; StdError = \"e\";";
    String id = submit(ada, file(jdl + more, "run", program));
    ada.await(JOBS + "/" + id, job -> job.path("start").isString() && Files.exists(written));
    return id;
  }

  private static void assertStreamsCameBack(String id, String state, String reason) {
    assertThat(awaitState(ada, id, state).path("reason").asString()).contains(reason);
    assertThat(ada.get(JOBS + "/" + id + "/output/file?name=o").text()).isEqualTo("so far\n");
    assertThat(ada.get(JOBS + "/" + id + "/output/file?name=e").text()).isEqualTo("warning\n");
  }

  @Test
  void aJobThatIsCutShortKeepsItsStandardStreams() {
    String late = submitEndless("late", "WallTime = \"3s\"");
    String cancelled = submitEndless("cancelled", "");
    String destroyed = submitEndless("destroyed", "");
    ada.delete(JOBS + "/" + cancelled).expect(200);
    String dve = ada.get(JOBS + "/" + destroyed).expect(200).path("dve").asString();
    deployment.admin().delete("/api/v1/dves/" + dve);

    assertStreamsCameBack(cancelled, "cancelled", "on request");
    assertStreamsCameBack(destroyed, "cancelled", "its DVE was destroyed");
    assertStreamsCameBack(late, "aborted", "passed its wall time");
  }

  @Test
  void aProgramThatCannotStartSaysWhy() {
    String id =
        submit(ada, file("Executable = \"run\"; InputSandbox = \"run\"", "run", "#!/bin/absent\n"));
    assertThat(awaitState(ada, id, "done").path("reason").asString())
        .isEqualTo("exit status 127: the interpreter '/bin/absent' of 'run' is not on the machine");
    assertThat(deployment.admin().get("/api/v1/dves/" + id).expect(200).path("note").asString())
        .startsWith("the interpreter");
  }

  private static int runningAttempt(String id) {
    awaitState(ada, id, "running");
    JsonNode log = ada.get(JOBS + "/" + id + "/log").expect(200).path("items");
    return log.get(log.size() - 1).path("attempt").asInt();
  }

  @Test
  void theSitesProviderMayReportAndRepeatItself() {
    String id = submit(ada, file(SLEEPER + "; RetryCount = 1"));
    String path = JOBS + "/" + id + "/notifications";
    int attempt = runningAttempt(id);
    String notice = "{\"reason\": \"%s\", \"attempt\": %d}";
    CheckedClient provider = deployment.as("peer", CertificateRole.PROVIDER);

    deployment
        .as("home", CertificateRole.PROVIDER)
        .post(path, notice.formatted("JOB_DONE", 1))
        .expect(404);
    provider.post(path, notice.formatted("JOB_ABORTED", attempt)).expect(204);
    ada.await(JOBS + "/" + id, job -> job.path("attempts").asInt() == 2);
    int second = runningAttempt(id);
    provider.post(path, notice.formatted("JOB_ABORTED", attempt)).expect(204);
    provider.post(path, notice.formatted("JOB_DONE", second)).expect(204);
    assertThat(awaitState(ada, id, "done").path("dve").asString()).isEqualTo(id + "~2");
  }

  @Test
  void aRepeatMakesNoSecondJob() {
    CheckedClient eve = deployment.as("eve", CertificateRole.USER);
    String body = file("Executable = \"true\"").toString();
    JsonNode first = eve.post(JOBS, body, "Idempotency-Key", "k").expect(201);
    assertThat(eve.post(JOBS, body, "Idempotency-Key", "k").expect(201)).isEqualTo(first);
    eve.post(JOBS, file(SLEEPER).toString(), "Idempotency-Key", "k").expect(422);
    assertThat(eve.get(JOBS).expect(200).path("items")).hasSize(1);
    assertThat(eve.post(JOBS, file("\nExecutable = ;").toString()).refusal(400))
        .startsWith("description:2: ");
  }

  @Test
  void matchesAndBrokersAreShown() {
    JsonNode matches =
        ada.post(
                "/api/v1/job-matches",
                file(SLEEPER + "; Rank = other.GlueCEInfoTotalCPUs").toString())
            .expect(200);
    assertThat(matches.path("queues").findValuesAsString("site")).containsExactly("peer/real");
    assertThat(matches.at("/queues/0/rank").asInt()).isEqualTo(8);
    assertThat(matches.path("ruled_out").toString()).contains("peer/model: it is simulated");

    awaitState(ada, submit(ada, file("Executable = \"true\"")), "done");
    String bpdl = ada.get("/api/v1/brokers/peer/bpdl").text();
    assertThat(BpdlReader.read(new SourceText("peer", bpdl)).getMetrics(2).getValue())
        .matches("[1-9]\\d*");
    assertThat(ada.get("/api/v1/brokers").expect(200).at("/items/0/lb_contact").asString())
        .isEqualTo(deployment.url() + JOBS);
  }

  @Test
  void twoLargeBodiesAreTakenAtOnce() throws Exception {
    String matches = "/api/v1/job-matches";
    String small = file(SLEEPER).toString();
    String large = small + " ".repeat(1 << 20);
    URI server = URI.create(deployment.url());
    SSLContext tls = deployment.tls("ada", CertificateRole.USER);
    try (Socket one = tls.getSocketFactory().createSocket(server.getHost(), server.getPort());
        Socket two = tls.getSocketFactory().createSocket(server.getHost(), server.getPort())) {
      String head = "POST " + matches + " HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n";
      List<String> lengths =
          List.of("Content-Length: " + large.length(), "Transfer-Encoding: chunked");
      List<Socket> slow = List.of(one, two);
      for (int i = 0; i < slow.size(); i++) {
        slow.get(i).setSoTimeout(60_000);
        slow.get(i).getOutputStream().write((head + lengths.get(i) + "\r\n\r\n").getBytes(UTF_8));
        // The server asks for a body once it has admitted the call.
        assertThat(new String(slow.get(i).getInputStream().readNBytes(12), UTF_8)).endsWith("100");
      }
      CheckedClient.Answer refused = ada.post(matches, large);
      assertThat(refused.refusal(503)).contains("large bodies");
      assertThat(refused.headers().firstValue("Retry-After")).isPresent();
      ada.post(matches, small).expect(200);
    }
    ada.await("/api/v1/caller", json -> ada.post(matches, large).status() == 200);
  }

  @Test
  void filtersAreHonouredOrRefused() {
    CheckedClient kim = deployment.as("kim", CertificateRole.USER);
    String done = submit(kim, file("Executable = \"true\""));
    String running = submit(kim, file(SLEEPER));
    awaitState(kim, done, "done");
    awaitState(kim, running, "running");

    assertThat(ids(kim, "?state=done")).containsExactly(done);
    assertThat(ids(kim, "?state=done,running")).hasSize(2);
    assertThat(ids(deployment.admin(), "?user=kim&state=running")).containsExactly(running);
    assertThat(ids(kim, "?id=" + done + "&state=running")).isEmpty();
    assertThat(ids(kim, "?id=" + done + "&grid=peer")).isEmpty();
    kim.get(JOBS + "?user=ada").expect(403);
    assertThat(kim.get(JOBS + "?state=finished").refusal(400)).contains("done, refused");
    for (String query : List.of("?status=waiting", "?id=", "?state=waiting&state=ready")) {
      kim.delete(JOBS + query).expect(400);
    }
    kim.delete(JOBS + "?state=waiting").expect(404);
    kim.delete(JOBS + "?grid=peer").expect(404);
    assertThat(kim.delete(JOBS + "?id=" + done).expect(200).path("cancelled")).isEmpty();
    assertThat(kim.delete(JOBS + "?state=running").expect(200).path("cancelled")).hasSize(1);
    awaitState(kim, running, "cancelled");
  }

  private static List<String> ids(CheckedClient user, String query) {
    return CheckedClient.column(user.get(JOBS + query).expect(200), "id");
  }

  @Test
  void aGroupsIdAnswersForAllItsJobs() {
    String id =
        submit(
            ada,
            file(
                """
            JobType = "parametric"; Parameters = 2; StdOutput = "o";
            Executable = "sh"; Arguments = {"-c", "echo _PARAM_; exit _PARAM_"}
            """));
    String path = JOBS + "/" + id;

    JsonNode group = awaitState(ada, id, "done");
    assertThat(group.path("states").toString()).isEqualTo("{\"done\":2}");
    assertThat(new Job(group).succeeded()).isFalse();
    assertThat(group.path("reason").asString()).isEqualTo(id + ".2: exit status 1");
    assertThat(ada.get(path + "/output").expect(200).findValuesAsString("name"))
        .containsExactly(id + ".1/o", id + ".2/o");
    assertThat(output(ada, id, id + ".2/o")).isEqualTo("1\n");
    assertThat(ada.get(path + "/log").expect(200).findValuesAsString("job"))
        .contains(id + ".1", id + ".2");
    deployment.admin().post(path + "/notifications", "{\"reason\": \"JOB_DONE\"}").expect(409);
    deployment
        .as("bob", CertificateRole.USER)
        .get(path + "/output/file?name=" + id + ".1/o")
        .expect(404);
  }
}
