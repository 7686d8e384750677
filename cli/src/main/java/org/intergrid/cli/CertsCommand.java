package org.intergrid.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.intergrid.cluster.tls.Authority;
import org.intergrid.cluster.tls.Identity;
import org.intergrid.protocol.BadInput;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code intergrid certs}. */
@Command(name = "certs", description = "Create the certificates that nodes and API callers need.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class CertsCommand {
  private static final String FOLDER = "The authority's folder.";
  private static final String DAYS = "How long it is valid. Default: ${DEFAULT-VALUE}.";
  private static final List<Identity.CertificateRole> CLIENT_ROLES =
      List.of(
          Identity.CertificateRole.USER,
          Identity.CertificateRole.PROVIDER,
          Identity.CertificateRole.PEER,
          Identity.CertificateRole.ADMIN);

  @Spec private CommandSpec command;

  @Command(name = "init", description = "Create a certificate authority.")
  void init(@Parameters(paramLabel = "DIR", description = FOLDER) Path folder) {
    Authority.create(folder);
    say("Created an authority in " + folder + ". Keep ca-key.pem off the nodes.");
  }

  @Command(name = "node", description = "Issue a host's credentials, in DIR/NAME.")
  void node(
      @Parameters(index = "0", paramLabel = "DIR", description = FOLDER) Path folder,
      @Parameters(index = "1", paramLabel = "NAME") String name,
      @Option(
              names = "--host",
              required = true,
              paramLabel = "HOST",
              description = "A name or IP address of the host. Repeatable.")
          List<String> hosts,
      @Option(names = "--days", defaultValue = "365", paramLabel = "N", description = DAYS)
          int days) {
    issue(folder, new Identity(name, Identity.CertificateRole.NODE), hosts, days);
  }

  @Command(name = "client", description = "Issue an API caller's credentials, in DIR/NAME.")
  void client(
      @Parameters(index = "0", paramLabel = "DIR", description = FOLDER) Path folder,
      @Parameters(index = "1", paramLabel = "NAME") String name,
      @Option(
              names = "--role",
              defaultValue = "user",
              paramLabel = "ROLE",
              description = "user (the default), provider, peer or admin.")
          String role,
      @Option(names = "--days", defaultValue = "365", paramLabel = "N", description = DAYS)
          int days) {
    Identity.CertificateRole known =
        CLIENT_ROLES.stream()
            .filter(candidate -> candidate.toString().equalsIgnoreCase(role))
            .findFirst()
            .orElseThrow(() -> new BadInput("--role: '" + role + "' is none of " + CLIENT_ROLES));
    Identity holder = new Identity(name, known);
    if (holder.posesAsOperator()) {
      throw new BadInput(
          "'" + name + "' is the token's name; choose another, or give --role admin");
    }
    issue(folder, holder, List.of(), days);
  }

  private void issue(Path folder, Identity holder, List<String> hosts, int days) {
    if (days < 1 || days > 3650) {
      throw new BadInput("--days: give 1 to 3650");
    }
    Path issued = new Authority(folder).issue(holder, hosts, Duration.ofDays(days));
    say("Issued " + holder.role() + " credentials in " + issued + ".");
  }

  private void say(String line) {
    command.commandLine().getOut().println(line);
  }
}
