package org.intergrid.server.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.testing.Await.until;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.protobuf.Message;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.drivers.host.HostSize;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.wire.DeployServices;
import org.intergrid.protocol.wire.DriverReport;
import org.intergrid.protocol.wire.MachinesFailed;
import org.intergrid.protocol.wire.MachinesStarted;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.protocol.wire.SandboxOutput;
import org.intergrid.protocol.wire.ServiceExited;
import org.intergrid.protocol.wire.SitePresence;
import org.intergrid.protocol.wire.StartMachines;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.TestDeployment;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.client.JobClient;
import org.intergrid.server.client.JobUpload;
import org.intergrid.server.http.Json;
import org.intergrid.server.relay.DriverMessages;
import org.intergrid.testing.Loopback;
import org.intergrid.testing.Processes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Agents in this JVM, and calls made by hand, against one deployment. Each test has its own site.
 */
@EnabledOnOs(OS.LINUX)
@Timeout(200)
@Tag("slow")
class SiteAgentTest {
  private static final String AGENTS = "/api/v1/agents/";
  private static final String SCENARIO =
      """
      grids:
        - {name: jobs, sites: [{name: s, slots: 8, driver: {policy: agent, max-upload: 4MiB}}]}
        - {name: quiet, sites: [{name: s, slots: 2, driver: {policy: agent, silent-after: 3s}}]}
        - {name: fat, sites: [{name: s, slots: 1, slot-type: {cores: 2}, driver: agent}]}
        - {name: wide, sites: [{name: s, slots: 4096, driver: agent}]}
        - {name: cut, sites: [{name: s, slots: 1, driver: agent}]}
        - {name: pair, sites: [{name: s, slots: 2, driver: agent}]}
        - {name: hand, sites: [{name: s, slots: 2, driver: agent}, {name: t, slots: 2, driver: agent}]}
        - {name: plain, sites: [{name: s, slots: 8, provisioning: none}]}
      """;

  @TempDir static Path shared;
  private static TestDeployment deployment;
  private static CheckedClient admin;

  /** Every client tries this first. */
  private static String deadNode;

  @TempDir Path folder;
  private final List<SiteAgent> agents = new ArrayList<>();
  private ProviderLimits limits = ProviderLimits.NONE;

  @BeforeAll
  static void start() throws IOException {
    deployment = TestDeployment.start(shared, SCENARIO);
    admin = deployment.admin();
    deadNode = "https://127.0.0.1:" + Loopback.freePort();
  }

  @AfterAll
  static void stop() {
    deployment.close();
  }

  @AfterEach
  void stopAgents() throws IOException {
    for (SiteAgent agent : agents) {
      agent.close();
    }
  }

  private static ApiClient api(String name, CertificateRole role) {
    return new ApiClient(
        List.of(URI.create(deadNode), URI.create(deployment.url())),
        null,
        deployment.tls(name, role));
  }

  private SiteAgent agent(String grid, String data) throws IOException {
    return agent(
        grid, data, PolicySpec.newBuilder().setName("process").putParameters("slots", "3").build());
  }

  private SiteAgent agent(String grid, String data, PolicySpec driver) throws IOException {
    AgentOptions options =
        new AgentOptions(grid + "/s", folder.resolve(data), driver, folder, limits);
    SiteAgent agent =
        new SiteAgent(options, api("s@" + grid, CertificateRole.PROVIDER), line -> {});
    agents.add(agent);
    return agent;
  }

  private SiteAgent running(String grid, String data) throws IOException {
    SiteAgent agent = agent(grid, data);
    new Thread(agent::run).start();
    admin.awaitState(AGENTS + grid + "/s", "connected");
    return agent;
  }

  private static ObjectNode body(String process, Message... answers) {
    ObjectNode body = Json.object();
    body.putObject("run")
        .put("folder", process)
        .put("place", "p")
        .put("number", 1)
        .put("process", process)
        .put("host", "h")
        .put("driver", "process");
    Stream.of(answers)
        .forEach(answer -> body.withArray("answers").add(DriverMessages.toJson(answer)));
    return body;
  }

  private static JsonNode answer(CheckedClient client, String site, Message... answers) {
    return client.post(AGENTS + site + "/answers", body("hand", answers).toString()).expect(200);
  }

  private static <M extends Message> M order(CheckedClient client, String site, Class<M> type) {
    for (ObjectNode ask = body("hand"); ; ) {
      JsonNode reply = client.post(AGENTS + site + "/orders", ask.toString()).expect(200);
      Optional<M> found =
          reply
              .path("orders")
              .valueStream()
              .map(DriverMessages::fromJson)
              .filter(type::isInstance)
              .map(type::cast)
              .findFirst();
      if (found.isPresent()) {
        return found.get();
      }
      ask.set("mailbox", reply.path("mailbox")).set("taken", reply.path("taken"));
    }
  }

  private String submit(String grid, String script, String more) throws IOException {
    Files.writeString(folder.resolve("run.sh"), script);
    Path jdl =
        Files.writeString(
            folder.resolve("job.jdl"),
            "Executable = \"/bin/sh\"; Arguments = \"run.sh\"; StdOutput = \"out\"; Requirements = RegExp(\"%s\", other.GlueCEUniqueID); %s"
                .formatted(grid + "/s", more));
    return new JobClient(api("ann", CertificateRole.USER))
        .submit(new JobUpload(jdl, Map.of()).toGrid(grid), grid);
  }

  @Test
  void largeFilesGoBothWaysAndOneOverTheQuotaIsNamed() throws Exception {
    byte[] data = new byte[2 * DriverMessages.CHUNK_BYTES + 17];
    new Random(1).nextBytes(data);
    Files.write(folder.resolve("in"), data);
    running("jobs", "agent");
    assertThat(admin.get("/api/v1/sites/jobs/s").json().path("usable_slots").asInt()).isEqualTo(3);

    String id =
        submit(
            "jobs",
            "(cat in; echo) >copy; cat in in in >huge; : >empty; exit 5",
            "InputSandbox = {\"run.sh\", \"in\"}; OutputSandbox = {\"out\", \"copy\", \"huge\", \"empty\"};");

    JobClient jobs = new JobClient(api("ann", CertificateRole.USER));
    jobs.await(id, Duration.ofMinutes(2));
    JsonNode job = admin.get("/api/v1/jobs/" + id).json();
    assertThat(job.path("exit_code").asInt()).as("%s", job).isEqualTo(5);
    assertThat(admin.get("/api/v1/jobs/" + id + "/output").text())
        .contains("'huge' was left: the deployment takes at most 4194304 bytes");
    jobs.output(id, folder.resolve("back"));
    byte[] copy = Arrays.copyOf(data, data.length + 1);
    copy[data.length] = '\n';
    assertThat(Arrays.mismatch(Files.readAllBytes(folder.resolve("back/copy")), copy))
        .isEqualTo(-1);
    assertThat(folder.resolve("back/empty")).isEmptyFile();
  }

  @Test
  void aJobThatTheProvidersLimitsRuleOutIsTriedOnce() throws Exception {
    limits = new ProviderLimits(1, 1, Long.MAX_VALUE);
    running("fat", "agent");

    String id = submit("fat", "true", "InputSandbox = {\"run.sh\"};");

    JsonNode job = admin.await("/api/v1/jobs/" + id, json -> json.path("end").isString());
    assertThat(job.path("attempts").asInt()).as("%s", job).isEqualTo(1);
    assertThat(job.path("reason").asString()).contains("at most 1 cores in a slot");
  }

  @Test
  void anAgentCountsGuestsByTheSitesPresentSlotType() throws IOException {
    assumeTrue(Processes.isInstalled("qemu-system-x86_64"), "QEMU is not installed");
    Files.writeString(folder.resolve("SHA256SUMS"), "0".repeat(64) + "  tiny.raw\n");
    PolicySpec driver =
        PolicySpec.newBuilder()
            .setName("qemu")
            .putParameters("repository", folder.toString())
            .putParameters("accelerator", "tcg")
            .putParameters("report-period", "200ms")
            .build();
    new Thread(agent("wide", "agent", driver)::run).start();
    admin.awaitState(AGENTS + "wide/s", "connected");
    HostSize host = HostSize.ofThisHost();
    String site = "/api/v1/sites/wide/s";
    String settings = "{\"slots\": 4096, \"slot_type\": {\"memory\": \"%dMiB\"}}";
    admin.put(site, settings.formatted(host.memoryBytes() >> 20)).expect(200);
    admin.await(site, json -> json.path("usable_slots").asInt() == 1);
    admin.put(site, settings.formatted(1)).expect(200);
    admin.await(site, json -> json.path("usable_slots").asInt() == host.processors());
  }

  @Test
  void aCancelledJobsOutputComesBack() throws Exception {
    running("cut", "agent");
    Path begun = folder.resolve("begun");
    String id =
        submit(
            "cut",
            "echo so far; touch '" + begun + "'; sleep 200",
            "InputSandbox = {\"run.sh\"}; OutputSandbox = {\"out\"};");
    until("the job has begun", () -> Files.exists(begun));

    admin.delete("/api/v1/jobs/" + id);

    until(
        "its output is back",
        () -> admin.get("/api/v1/jobs/" + id + "/output/file?name=out").text().equals("so far\n"));
  }

  @Test
  void aRequestWaitsForASilentSiteAndRunsWhenAnAgentComes() throws Exception {
    answer(
        deployment.as("s@quiet", CertificateRole.PROVIDER),
        "quiet/s",
        DriverReport.newBuilder().setSlots(2).build());
    admin.awaitState(AGENTS + "quiet/s", "silent");
    admin.await("/api/v1/assertions/quiet/s", json -> json.path("asserted_slots").asInt() == 0);
    assertThat(admin.get("/metrics").text())
        .contains("intergrid_agent_state{site=\"quiet/s\",state=\"silent\"} 1.0")
        .contains("intergrid_agent_state{site=\"quiet/s\",state=\"connected\"} 0.0");
    String dve =
        admin.dve(
            "{\"grid\": \"quiet\", \"slots\": 2, \"duration\": \"1h\", \"retries\": 0}",
            "acquiring");

    running("quiet", "agent");

    admin.awaitState(dve, "running");
    admin.delete(dve).expect(200);
    until(
        "the lease is removed",
        () -> folder.resolve("agent/drivers/quiet%2Fs/leases").toFile().list().length == 0);
  }

  @Test
  void aSecondAgentWaitsForTheFirstsDismissalAndTheFirstThenClearsUp() throws Exception {
    SiteAgent first = running("pair", "first");
    String dve =
        admin.dve(
            "{\"grid\": \"pair\", \"slots\": 1, \"duration\": \"1h\", \"retries\": 1}", "running");
    assertThatThrownBy(() -> agent("pair", "first"))
        .hasMessageContaining("is using this data folder");
    SiteAgent early = agent("pair", "second");
    assertThatThrownBy(early::run)
        .isInstanceOf(CouldNotFinish.class)
        .hasMessageContaining("stop that one first");
    early.close();
    admin.delete(AGENTS + "pair/s").expect(409);
    first.close();
    assertThat(admin.get(AGENTS + "pair/s").json().path("state").asString()).isEqualTo("stopped");
    assertThatThrownBy(() -> agent("jobs", "first")).hasMessageContaining("the agent of pair/s");
    SiteAgent hasty = agent("pair", "second");
    assertThatThrownBy(hasty::run).hasMessageContaining("it may still run leases");
    hasty.close();
    admin.awaitState(dve, "running");

    admin.delete(AGENTS + "pair/s").expect(204);
    admin.awaitState(dve, "acquiring");
    running("pair", "second");
    admin.awaitState(dve, "running");

    Path leftOver = folder.resolve("first/drivers/pair%2Fs/leases");
    assertThat(leftOver).isNotEmptyDirectory();
    assertThatThrownBy(agent("pair", "first")::run).isInstanceOf(CouldNotFinish.class);
    assertThat(leftOver).isEmptyDirectory();
    admin.delete(dve).expect(200);
    until(
        "the lease is removed",
        () -> folder.resolve("second/drivers/pair%2Fs/leases").toFile().list().length == 0);
  }

  @Test
  void aCertificateIsGoodForItsOwnSitesOrdersAndFilesAlone() throws Exception {
    CheckedClient own = deployment.as("s@hand", CertificateRole.PROVIDER);
    CheckedClient other = deployment.as("t@hand", CertificateRole.PROVIDER);
    assertThat(CheckedClient.column(other.get("/api/v1/agents").json(), "site"))
        .containsExactly("hand/t");
    answer(own, "hand/s", DriverReport.newBuilder().setSlots(2).build());
    String id = submit("hand", "secret", "InputSandbox = {\"run.sh\"}; OutputSandbox = {\"out\"};");
    String lease = order(own, "hand/s", StartMachines.class).getId();
    answer(own, "hand/s", MachinesStarted.newBuilder().setId(lease).build());
    SandboxFile input = DriverMessages.filesIn(order(own, "hand/s", DeployServices.class)).get(0);
    String file = "/files/" + input.getDigest() + "?offset=0";
    String upload = file + "&size=6&lease=" + ApiClient.escape(lease);

    assertThat(own.get(AGENTS + "hand/s" + file).text()).isEqualTo("secret");
    for (CheckedClient stranger : List.of(other, deployment.as("ann", CertificateRole.USER))) {
      stranger.get(AGENTS + "hand/s").expect(403);
      stranger.delete(AGENTS + "hand/s").expect(403);
      stranger.post(AGENTS + "hand/s/orders", body("hand").toString()).expect(403);
      stranger.post(AGENTS + "hand/s/answers", body("hand").toString()).expect(403);
      stranger.get(AGENTS + "hand/s" + file).expect(403);
      stranger.get(AGENTS + "hand/t" + file).expect(403);
      stranger.put(AGENTS + "hand/s" + upload, "secret").expect(403);
    }
    other.put(AGENTS + "hand/t" + upload, "secret").expect(410);
    answer(other, "hand/t", MachinesFailed.newBuilder().setId(lease).build());
    assertThat(admin.get(AGENTS + "plain/s").refusal(404)).contains("driver: agent");

    JsonNode refused =
        answer(
            own,
            "hand/s",
            SitePresence.getDefaultInstance(),
            DriverReport.newBuilder().setSlots(-1).build());
    assertThat(refused.path("refused").findValuesAsString("reason"))
        .containsExactly("a driver may not send a SitePresence", "slots is out of range");

    // A file counts as an output only if it was sent, even though the store has that digest.
    ServiceExited exit =
        ServiceExited.newBuilder()
            .setId(lease)
            .setOutput(SandboxOutput.newBuilder().addFiles(input.toBuilder().setName("out")))
            .build();
    assertThat(answer(own, "hand/s", exit).at("/missing/0").asString())
        .isEqualTo(input.getDigest());
    own.put(AGENTS + "hand/s" + upload, "forged").expect(422);
    assertThat(own.put(AGENTS + "hand/s" + upload, "sec").json().path("received").asInt())
        .isEqualTo(3);
    assertThat(own.put(AGENTS + "hand/s" + upload, "sec").json().path("received").asInt())
        .isEqualTo(3);
    assertThat(own.get(AGENTS + "hand/s").json().path("leases").asInt()).isEqualTo(1);
    own.put(AGENTS + "hand/s" + upload.replace("offset=0", "offset=3"), "ret").expect(200);
    assertThat(answer(own, "hand/s", exit).path("missing")).isEmpty();
    assertThat(
            new JobClient(api("ann", CertificateRole.USER))
                .await(id, Duration.ofMinutes(2))
                .get(0)
                .succeeded())
        .isTrue();
    own.get(AGENTS + "hand/s" + file).expect(403);
  }
}
