package org.intergrid.acceptance.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Test;

/** Code that was written against a release still compiles, links and finds its libraries. */
class ReleasePromisesTest {
  private static final PublicTypes API = new PublicTypes(Releases.PRODUCT);

  private static Set<String> promised(String file) throws IOException {
    return Releases.promised(Checkout.ROOT, file);
  }

  @Test
  void thePublicApiHasOnlyGrown() throws IOException {
    assertThat(API.breaksOf(promised("api.txt"))).isEmpty();
  }

  @Test
  void thePublicApiNamesNoInternalType() {
    assertThat(API.leaks()).as("mark the type @PublicApi, or the member @InternalApi").isEmpty();
  }

  @Test
  void messagesKeepTheirJavaNamesAndFieldNumbers() throws IOException {
    Set<String> lost = promised("wire.txt");
    lost.removeAll(WireFormat.of(Releases.PRODUCT));
    assertThat(lost).as("no longer true").isEmpty();
  }

  @Test
  void eachArtifactBringsAllThatItBrought() throws IOException {
    Set<String> lost = promised("artifacts.txt");
    lost.removeAll(Artifacts.of(Checkout.ROOT, API));
    assertThat(lost).as("no longer true").isEmpty();
  }

  @Test
  void theClientBringsNoActorsWebServerOrDatabaseDriver() throws IOException {
    String heavy = " brings .*(akka|pekko|scala|javalin|jetty|h2database|postgres).*";
    assertThat(Artifacts.of(Checkout.ROOT, API))
        .contains("intergrid-client brings org.intergrid.server.client.DveClient")
        .anyMatch(line -> line.matches("intergrid-server" + heavy))
        .noneMatch(line -> line.matches("intergrid-client" + heavy));
  }

  @Test
  void theManualNamesEveryPublicType() throws IOException {
    String manual = Files.readString(Checkout.ROOT.resolve("docs/reference/java.md"));
    String list = manual.substring(manual.indexOf("## What is public API"));
    assertThat(API.types())
        .filteredOn(type -> type.isTopLevelClass())
        .filteredOn(type -> !list.contains("`" + type.getPackageName() + "`"))
        .filteredOn(type -> !list.contains("`" + type.getSimpleName() + "`"))
        .isEmpty();
  }
}
