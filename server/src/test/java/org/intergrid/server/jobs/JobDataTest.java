package org.intergrid.server.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.intergrid.server.CheckedClient.column;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.server.CheckedClient;
import org.intergrid.server.TestDeployment;
import org.intergrid.server.client.Job;
import org.intergrid.server.client.JobClient;
import org.intergrid.server.client.JobUpload;
import org.intergrid.testing.Loopback;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Where jobs' data comes from and goes to, with real processes and a web server that keeps files.
 */
@Tag("slow")
class JobDataTest {
  private static final String JOBS = "/api/v1/jobs";
  private static final String REPLICAS = "/api/v1/replicas";
  private static final Map<String, String> WEB = new ConcurrentHashMap<>();

  @TempDir static Path folder;
  private static HttpServer web;
  private static TestDeployment deployment;
  private static CheckedClient ada;
  private static JobClient client;

  @BeforeAll
  static void start() throws IOException {
    web = Loopback.webServer(JobDataTest::answer);
    deployment =
        TestDeployment.start(
            folder,
            """
            grids:
              - {name: a, sites: [{name: s, slots: 4, driver: {policy: process, slots: 4}}]}
              - {name: b, sites: [{name: s, slots: 4, driver: {policy: process, slots: 4}}]}
            brokers: {allowed-hosts: ['127.0.0.1:%d']}
            catalogue: [{site: a/s, environment: {SITE: a}}]
            replicas: [{name: /declared, sites: [a/s]}]
            """
                .formatted(web.getAddress().getPort()));
    ada = deployment.as("ada", CertificateRole.USER);
    client = new JobClient(deployment.apiClient("ada", CertificateRole.USER));
  }

  @AfterAll
  static void stop() {
    web.stop(0);
    deployment.close();
  }

  /** It heeds no condition, as simple servers do not. */
  private static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      if (exchange.getRequestMethod().equals("PUT")) {
        WEB.put(path, new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      }
      exchange.sendResponseHeaders(WEB.containsKey(path) ? 200 : 404, 0);
      exchange.getResponseBody().write(WEB.getOrDefault(path, "").getBytes(UTF_8));
    }
  }

  private static JobUpload upload(String text) throws IOException {
    return new JobUpload(
        Files.writeString(Files.createTempFile(folder, "job", ""), text), Map.of());
  }

  private static String run(JobUpload upload) {
    String id = client.submit(upload, UUID.randomUUID().toString());
    assertThat(client.await(id, Duration.ofMinutes(2))).allMatch(job -> job.state().equals("done"));
    return id;
  }

  private static String output(String id, String name) {
    return ada.get(JOBS + "/" + id + "/output/file?name=" + name).text();
  }

  private static String quoted(String json) {
    return json.replace('\'', '"');
  }

  @Test
  void eachRoleChangesOnlyWhatIsItsOwn() {
    CheckedClient bob = deployment.as("bob", CertificateRole.USER);
    CheckedClient provider = deployment.as("s@b", CertificateRole.PROVIDER);
    String copy = quoted("{'name': 'lfn:/roles/f', 'sites': {'%s': '/data/f'}}");
    ada.post(REPLICAS, copy.formatted("a/s")).expect(200);

    bob.post(REPLICAS, copy.formatted("b/s")).expect(403);
    bob.delete(REPLICAS + "?name=/roles/f").expect(403);
    ada.delete(REPLICAS + "?name=/declared").expect(403);
    provider.post(REPLICAS, copy.formatted("a/s")).expect(403);
    provider.post(REPLICAS, quoted("{'name': '/roles/f', 'attributes': {'run': 7}}")).expect(403);
    provider.delete(REPLICAS + "?name=/roles/f").expect(403);
    deployment.as("far", CertificateRole.PEER).get(REPLICAS).expect(403);
    assertThat(provider.post(REPLICAS, copy.formatted("b/s")).expect(200).path("sites")).hasSize(2);
    assertThat(column(bob.get(REPLICAS + "?site=b/s&owner=ada&name=/roles/*").json(), "name"))
        .containsExactly("/roles/f");

    provider.delete(REPLICAS + "?name=/roles/f&site=b/s").expect(204);
    ada.delete(REPLICAS + "?name=/roles/f&site=a/s").expect(204);
    ada.delete(REPLICAS + "?name=/roles/f").expect(404);
    assertThat(ada.post(REPLICAS, copy.formatted("a/none")).refusal(400)).contains("a/none");
    ada.post(REPLICAS, quoted("{'name': 'x', 'sites': {'a/s': 'two\\nlines'}}")).expect(400);
    ada.get(REPLICAS + "/file?name=/declared").expect(409);
  }

  @Test
  void aJobInAnyGridFindsACopyThatWasJustAdded() throws IOException {
    ada.post(REPLICAS, quoted("{'name': '/added', 'sites': {'b/s': '/b/added'}}")).expect(200);
    String jdl = "Executable = \"env\"; StdOutput = \"o\"; InputData = \"lfn:/added\"";

    assertThat(output(run(upload(jdl).toGrid("b")), "o")).contains("INTERGRID_INPUT_DATA=/b/added");
    assertThat(client.matches(upload(jdl)).path("ruled_out").toString())
        .contains("a/s", "holds none");
  }

  @Test
  void registeredOutputIsSentWithALaterJobAndItsNameIsNotTakenOver() throws IOException {
    String make =
        """
        Executable = "sh"; Arguments = {"-c", "echo %s >made; exit %d"};
        OutputData = {[OutputFile = "made "; LogicalFileName = "lfn:/ada/result"]}
        """;
    String failed = run(upload(make.formatted("bad", 1)));
    run(upload(make.formatted("first", 0)));
    String again = run(upload(make.formatted("second", 0)));
    String use =
        """
        Executable = "sh"; Arguments = {"-c", "cat $INTERGRID_INPUT_DATA"}; StdOutput = "o";
        InputData = {"lfn:/ada/result", "/jobs/%s/made"}
        """;

    assertThat(output(run(upload(use.formatted(again)).toGrid("b")), "o"))
        .isEqualTo("first\nsecond\n");
    assertThat(ada.get(REPLICAS + "/file?name=lfn:/ada/result").text()).isEqualTo("first\n");
    assertThat(client.log(again).toString()).contains("/ada/result is in use");
    assertThat(client.log(failed).toString()).contains("nothing is registered");
  }

  @Test
  void starsOutputIsDeliveredAndRegisteredForTheNextRequest() throws IOException {
    assumeTrue(Files.isExecutable(Path.of("/bin/csh")), "csh is not installed");
    Path atSite = folder.resolve("it's here");
    JobUpload request =
        upload(
            """
            <job nProcesses="2"><command>mkdir d; echo $JOBINDEX > d/n$JOBINDEX.txt</command>
              <output fromScratch="d/*.txt" toURL="file:$SUBMITTINGDIRECTORY/back/"/>
              <output fromScratch="d/*.txt">
                <copy ref="r" URI="file:%s/"/><register ref="r" URI="catalog:star?set=made"/>
              </output>
            </job>
            """
                .formatted(atSite));
    client.deliver(run(request), folder, request::asksFor);

    for (Path place : List.of(atSite, folder.resolve("back"))) {
      assertThat(place.resolve("n0.txt")).hasContent("0");
      assertThat(place.resolve("n1.txt")).hasContent("1");
    }
    assertThat(List.of("/etc/x", "./back/../../x", "./other")).noneMatch(request::asksFor);
    String next =
        """
        <job><command>xargs -d '\\n' cat &lt; $FILELIST</command><stdout URL="file:o"/>
          <input URL="catalog:star?set=made"/></job>
        """;
    assertThat(output(run(upload(next)), "o")).isEqualTo("0\n1\n");
    String blocked =
        "<job><command>touch x</command><output fromScratch='x' toURL=\"file:%s/n0.txt/x\"/></job>";
    assertThat(client.status(run(upload(blocked.formatted(atSite))))).noneMatch(Job::succeeded);
  }

  @Test
  void creationFlagsDecideWhatBecomesOfFilesThatExist() throws IOException {
    String url = Loopback.url(web, "");
    String staging =
        "<DataStaging><FileName>%s</FileName><CreationFlag>%s</CreationFlag>%s</DataStaging>";
    StringBuilder stagings = new StringBuilder();
    for (String flag : List.of("overwrite", "dontOverwrite", "append")) {
      WEB.put("/" + flag, "old ");
      Path local = Files.writeString(folder.resolve(flag), "old ");
      stagings.append(staging.formatted(flag, "overwrite", "<InlineData>1</InlineData>"));
      stagings.append(staging.formatted(flag, flag, "<InlineData>2</InlineData>"));
      for (String target : List.of(url + "/" + flag, url + "/new-" + flag, "file:" + local)) {
        stagings.append(staging.formatted("o", flag, "<Target><URI>" + target + "</URI></Target>"));
      }
    }
    JobUpload job =
        upload(
            """
            <JobDefinition><JobDescription><Application><POSIXApplication><Executable>cat</Executable>
            <Argument>overwrite</Argument><Argument>dontOverwrite</Argument><Argument>append</Argument>
            <Output>o</Output></POSIXApplication></Application>%s</JobDescription></JobDefinition>
            """
                .formatted(stagings));
    String id = run(job);
    ada.await(JOBS + "/" + id, json -> json.path("output_transferred").asBoolean());

    assertThat(client.deliver(id, folder, job::asksFor).problems())
        .singleElement()
        .asString()
        .contains("not overwritten");
    Map.of("overwrite", "2112", "dontOverwrite", "old ", "append", "old 2112")
        .forEach(
            (flag, expected) -> {
              assertThat(WEB)
                  .containsEntry("/" + flag, expected)
                  .containsEntry("/new-" + flag, "2112");
              assertThat(folder.resolve(flag)).hasContent(expected);
            });
    assertThat(client.log(id).toString()).contains("/dontOverwrite exists, and is not overwritten");
  }
}
