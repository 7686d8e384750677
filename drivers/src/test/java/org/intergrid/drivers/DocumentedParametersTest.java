package org.intergrid.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.intergrid.protocol.policy.DriverPolicy;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Test;

/** The manual says more of each parameter than its declaration does, so its tables are by hand. */
class DocumentedParametersTest {
  @Test
  void theManualGivesEachDeclaredDefault() throws IOException {
    String manual =
        Files.readString(Checkout.ROOT.resolve("docs/reference/drivers.md"))
            + Files.readString(Checkout.ROOT.resolve("docs/reference/agents.md"))
            + Files.readString(Checkout.ROOT.resolve("docs/reference/batch-systems.md"));
    List<Parameter> withDefaults =
        Policies.builtIn().all(DriverPolicy.class).stream()
            .flatMap(driver -> driver.parameters().stream())
            .filter(parameter -> !parameter.fallback().isEmpty())
            .toList();

    assertThat(withDefaults).isNotEmpty();
    assertThat(withDefaults)
        .allSatisfy(
            one ->
                assertThat(manual).contains("| `" + one.name() + "` | `" + one.fallback() + "` |"));
  }
}
