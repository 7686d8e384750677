package org.intergrid.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.intergrid.cluster.history.HistoryReader;
import org.intergrid.cluster.journal.Journal;
import org.intergrid.cluster.node.Endpoint;
import org.intergrid.cluster.tls.Authority;
import org.intergrid.cluster.tls.Credentials;
import org.intergrid.cluster.tls.Identity;
import org.intergrid.cluster.tls.Identity.CertificateRole;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.history.AskedSpan;
import org.intergrid.server.history.HistoryCopy;
import org.intergrid.server.http.Json;
import org.intergrid.sim.audit.Violation;
import org.intergrid.sim.history.HistoryFollower;
import org.intergrid.sim.history.PastEvent;
import org.intergrid.sim.scenario.ScenarioSource;
import tools.jackson.databind.node.ObjectNode;

/** One node in the test's JVM, under TLS with an authority of its own. */
public final class TestDeployment implements AutoCloseable {
  private static final Duration LIFE = Duration.ofDays(1);

  private final Path folder;
  private final Authority authority;
  private final Deployment deployment;
  private boolean audited = true;
  private boolean closed;

  private TestDeployment(
      Path folder, String scenario, Double speed, int rateLimit, List<Path> plugins)
      throws IOException {
    this.folder = Files.createDirectories(folder);
    Path certs = folder.resolve("certs");
    authority = Files.exists(certs) ? new Authority(certs) : Authority.create(certs);
    Path file = Files.writeString(folder.resolve("scenario.yaml"), scenario);
    deployment =
        new Deployment(
            new ServeOptions(
                new ScenarioSource(file, List.of(), null, null, plugins),
                data(),
                Endpoint.LOOPBACK,
                Endpoint.LOOPBACK,
                1,
                List.of(),
                null,
                credentials("node", CertificateRole.NODE),
                speed,
                List.of("*"),
                rateLimit));
    try {
      deployment.start();
    } catch (RuntimeException e) {
      deployment.close();
      throw e;
    }
  }

  /** Started again on the same folder, it goes on from its journal. */
  public static TestDeployment start(Path folder, String scenario) {
    return start(folder, scenario, null, 100_000);
  }

  public static TestDeployment start(Path folder, String scenario, Double speed, int rateLimit) {
    return start(folder, scenario, speed, rateLimit, List.of());
  }

  public static TestDeployment start(
      Path folder, String scenario, Double speed, int rateLimit, List<Path> plugins) {
    try {
      return new TestDeployment(folder, scenario, speed, rateLimit, plugins);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String url() {
    return deployment.urls().get(0);
  }

  public String token() {
    return deployment.token();
  }

  public Path data() {
    return folder.resolve("data");
  }

  /** The folder of a holder's credentials, which are issued the first time. */
  public Path credentials(String name, CertificateRole role) {
    Path issued = folder.resolve("certs").resolve(name);
    List<String> hosts = role == CertificateRole.NODE ? List.of("127.0.0.1") : List.of();
    return Files.exists(issued) ? issued : authority.issue(new Identity(name, role), hosts, LIFE);
  }

  public CheckedClient admin() {
    return as("root", CertificateRole.ADMIN);
  }

  /** It trusts the server, and has no certificate. */
  public CheckedClient anonymous() throws IOException, GeneralSecurityException {
    return new CheckedClient(url(), anonymousTls(), token());
  }

  public SSLContext anonymousTls() throws IOException, GeneralSecurityException {
    KeyStore trusted = KeyStore.getInstance("PKCS12");
    trusted.load(null, null);
    trusted.setCertificateEntry(
        "node", new Credentials(credentials("node", CertificateRole.NODE)).certificate());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(trusted);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    return tls;
  }

  public CheckedClient as(String name, CertificateRole role) {
    return new CheckedClient(url(), tls(name, role), token());
  }

  public SSLContext tls(String name, CertificateRole role) {
    return new Credentials(credentials(name, role)).sslContext();
  }

  /** The product's own client, which checks nothing against the OpenAPI document. */
  public ApiClient apiClient(String name, CertificateRole role) {
    return new ApiClient(List.of(URI.create(url())), null, tls(name, role));
  }

  /** Makes another deployment, which has one grid, its peer under the name "them". */
  public void addPeer(TestDeployment other, String grid) {
    putPeer("them", other.url(), other.credentials("them", CertificateRole.PEER), grid).expect(200);
  }

  public CheckedClient.Answer putPeer(String name, String url, Path certs, String grid) {
    ObjectNode peer = Json.object().put("certs", certs.toString());
    peer.set("urls", Json.strings(List.of(url))).set("grids", Json.strings(List.of(grid)));
    return admin().put("/api/v1/peers/" + name, peer.toString());
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    deployment.close();
    if (audited) {
      assertHistoryIsClean();
    }
  }

  /** For a test that plants a fault. */
  public TestDeployment expectingViolations() {
    audited = false;
    return this;
  }

  /** Whatever a test has done to a deployment, the auditor must find no fault in it. */
  private void assertHistoryIsClean() {
    try (Journal journal = Journal.open(null, data().resolve("journal"))) {
      if (new HistoryReader(journal).status().isPresent()) {
        HistoryCopy history = HistoryCopy.ofStopped(journal, new AskedSpan("from", "", "to", ""));
        List<Violation> found = new ArrayList<>();
        HistoryFollower follower =
            new HistoryFollower(history.head().getOpening(), false, found::add);
        history
            .segments()
            .forEachRemaining(
                segment ->
                    segment
                        .getEventsList()
                        .forEach(event -> follower.accept(PastEvent.of(event), settlement -> {})));
        follower.auditor().endInstant();
        assertThat(found).isEmpty();
      }
    }
  }
}
