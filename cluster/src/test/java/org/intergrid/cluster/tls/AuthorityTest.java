package org.intergrid.cluster.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.intergrid.protocol.BadInput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuthorityTest {
  private static final Duration DAY = Duration.ofDays(1);
  private static final Identity HOLDER =
      new Identity("ada+lab@north.example", Identity.CertificateRole.PEER);

  @TempDir Path folder;

  @Test
  void credentialsNameTheirHolderAndKeepTheKeyPrivate() throws Exception {
    Path issued = Authority.create(folder).issue(HOLDER, List.of(), DAY);
    Credentials credentials = new Credentials(issued);
    assertThat(credentials.identity()).contains(HOLDER);
    credentials
        .certificate()
        .verify(Pem.certificates(folder.resolve("ca.pem")).get(0).getPublicKey());
    assertThat(Files.getPosixFilePermissions(issued.resolve("key.pem")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void nothingIsReplacedAndNoNameLeavesTheFolder() {
    Authority authority = Authority.create(folder);
    authority.issue(HOLDER, List.of(), DAY);
    assertThatThrownBy(() -> Authority.create(folder)).isInstanceOf(BadInput.class);
    assertThatThrownBy(() -> authority.issue(HOLDER, List.of(), DAY)).isInstanceOf(BadInput.class);
    assertThatThrownBy(
            () ->
                authority.issue(
                    new Identity("../x", Identity.CertificateRole.USER), List.of(), DAY))
        .hasMessageContaining("cannot be a name");
  }

  @Test
  void anExpiredCertificateIsRefusedByName() {
    Path issued = Authority.create(folder).issue(HOLDER, List.of(), Duration.ofMinutes(-5));
    assertThatThrownBy(() -> new Credentials(issued))
        .hasMessageContaining("cert.pem: valid only from");
  }
}
