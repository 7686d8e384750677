package org.intergrid.cluster.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import org.intergrid.protocol.BadInput;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PemTest {
  @TempDir Path folder;
  private String clean;
  private X509Certificate certificate;

  @BeforeEach
  void issue() throws IOException {
    Authority.create(folder);
    clean = Files.readString(folder.resolve("ca.pem"));
    certificate = Pem.certificates(folder.resolve("ca.pem")).get(0);
  }

  private List<X509Certificate> read(String text) throws IOException {
    return Pem.certificates(Files.writeString(folder.resolve("saved.pem"), text));
  }

  @Test
  void aCertificateReadsHoweverItWasSavedOrPasted() throws IOException {
    for (String saved :
        List.of(
            "\ufeff" + clean,
            clean.replace("\n", "\r\n"),
            clean.replace("\n", " "),
            clean.indent(4),
            "subject=CN = north\n" + clean,
            Pem.text(Pem.KEY, new byte[] {1}) + clean)) {
      assertThat(read(saved)).containsExactly(certificate);
    }
    assertThat(read(clean.strip() + clean)).containsExactly(certificate, certificate);
  }

  @Test
  void aCertificateThatIsCommentedOutIsNotTrusted() throws IOException {
    assertThat(read(clean.replaceAll("(?m)^", "# ") + clean)).containsExactly(certificate);
  }

  @Test
  void aDamagedFileIsRefusedByName() {
    for (String damaged :
        List.of(
            "",
            clean.substring(0, 200),
            clean.replace("\nM", "\n!"),
            Pem.text(Pem.CERTIFICATE, new byte[] {1}))) {
      assertThatThrownBy(() -> read(damaged))
          .isInstanceOf(BadInput.class)
          .hasMessageContaining("saved.pem: ");
    }
  }
}
