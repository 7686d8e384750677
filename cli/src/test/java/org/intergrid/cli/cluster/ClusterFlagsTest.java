package org.intergrid.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.cli.Main;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A mistake in the cluster's flags is refused before anything starts or is written. */
class ClusterFlagsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run --nodes 0                                                  | give 1 or more
          run --nodes 100000                                             | at most 256
          run --bind 192.0.2.1:2551                                      | mutual TLS
          run --bind 0.0.0.0                                             | the one address
          run --bind 127.0.0.1:70000                                     | not an address
          run --certs nowhere                                            | cert.pem: cannot be read
          run --remote-nodes 1                                           | --journal
          run --resume                                                   | no journal to resume
          run --nodes 1 --journal-timeout soon                           | --journal-timeout
          run --journal jdbc:postgresql://127.0.0.1:1/a?password=hunter2 | INTERGRID_JOURNAL_PASSWORD
          join 127.0.0.1                                                 | has no port
          join 192.0.2.1:2551                                            | --bind
          certs client certs ada --role node                             | is none of
          """)
  void isRefused(String command, String cause) {
    List<String> arguments = new ArrayList<>(List.of(command.split(" ")));
    if (arguments.get(0).equals("run")) {
      arguments.add(Checkout.ROOT.resolve("examples/federation.yaml").toString());
      arguments.addAll(List.of("--out", folder.resolve("out").toString()));
    }
    StringWriter said = new StringWriter();
    PrintWriter both = new PrintWriter(said, true);
    assertThat(Main.execute(both, both, arguments.toArray(String[]::new))).isEqualTo(2);
    assertThat(said.toString()).contains(cause).doesNotContain("hunter2", "\tat ");
    assertThat(folder).isEmptyDirectory();
  }
}
