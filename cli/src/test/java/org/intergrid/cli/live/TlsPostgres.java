package org.intergrid.cli.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.intergrid.cli.Invocation;
import org.intergrid.drivers.host.Disk;
import org.intergrid.testing.Loopback;

/** A PostgreSQL server of the test's own, on loopback, that takes no connection without TLS. */
final class TlsPostgres implements AutoCloseable {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  final Path binaries;
  final int port;
  private final Path home;

  TlsPostgres(Path binaries) throws IOException {
    this.binaries = binaries;
    home = Files.createTempDirectory("postgres-");
    port = Loopback.freePort();
  }

  /** It presents the certificate in a folder of credentials. */
  void start(Path credentials) throws IOException {
    tool(
        "install",
        "-m",
        "600",
        credentials.resolve("cert.pem"),
        credentials.resolve("key.pem"),
        home);
    Files.writeString(home.resolve("hba"), "hostssl all all 127.0.0.1/32 trust\n");
    if (ROOT) {
      tool("chown", "-R", "postgres", home);
    }
    postgres("initdb", "--no-sync", "-U", "intergrid");
    String options =
        "-h 127.0.0.1 -p %d -k '' -F -l -c hba_file=%2$s/hba -c ssl_cert_file=%2$s/cert.pem -c ssl_key_file=%2$s/key.pem"
            .formatted(port, home);
    postgres("pg_ctl", "-w", "-t", 300, "-l", home.resolve("log"), "-o", options, "start");
  }

  /** PostgreSQL refuses to run as root. */
  private void postgres(String program, Object... arguments) {
    List<Object> command =
        new ArrayList<>(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
    command.addAll(List.of(binaries.resolve(program), "-D", home.resolve("data")));
    command.addAll(List.of(arguments));
    tool(command.toArray());
  }

  private void tool(Object... command) {
    Invocation.ofProgram(home, Map.of(), command).succeeded();
  }

  @Override
  public void close() throws IOException {
    if (Files.exists(home.resolve("data/postmaster.pid"))) {
      postgres("pg_ctl", "-w", "-t", 300, "-m", "immediate", "stop");
    }
    Disk.deleteTree(home);
  }
}
