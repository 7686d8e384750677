package org.intergrid.cli;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.intergrid.cluster.tls.Credentials;
import org.intergrid.cluster.tls.Identity;
import org.intergrid.drivers.Drivers;
import org.intergrid.drivers.host.Disk;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.policy.DriverPolicy;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.units.Quantities;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.server.agent.AgentOptions;
import org.intergrid.server.agent.ProviderLimits;
import org.intergrid.server.agent.SiteAgent;
import org.intergrid.server.client.ApiClient;
import org.intergrid.sim.scenario.policies.PolicyReader;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.NamedPolicy;
import org.intergrid.sim.scenario.values.PolicyKind;
import org.intergrid.sim.scenario.yaml.YamlText;
import org.intergrid.sim.scenario.yaml.YamlValue;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code intergrid agent}. */
@Command(description = "Runs a site's real driver on this host, for a deployment elsewhere.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class AgentCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--server",
      required = true,
      paramLabel = "URL",
      split = ",",
      description = "The deployment's nodes, like https://HOST:7771. Any one will do.")
  private List<String> servers;

  @Option(
      names = "--certs",
      required = true,
      paramLabel = "DIR",
      description = "Credentials from `intergrid certs client DIR SITE@GRID --role provider`.")
  private Path certs;

  @Option(
      names = "--data",
      required = true,
      paramLabel = "DIR",
      description = "The agent's own folder, for its leases and their files.")
  private Path data;

  @Option(
      names = "--site",
      paramLabel = "GRID/SITE",
      description = "Needed only if the certificate is for a whole grid.")
  private @Nullable String site;

  @Option(
      names = "--driver",
      paramLabel = "DRIVER",
      description = "As in a scenario: process, or '{policy: batch, queue: grid}'.")
  private @Nullable String driver;

  @Option(
      names = "--driver-file",
      paramLabel = "FILE",
      description = "The same, in a YAML file. Its paths are relative to the file.")
  private @Nullable Path driverFile;

  @Option(
      names = "--max-slots",
      paramLabel = "N",
      description = "The most slots to give, if fewer than the driver has.")
  private @Nullable String maxSlots;

  @Option(
      names = "--max-slot-cores",
      paramLabel = "N",
      description = "Refuses leases whose slots have more cores.")
  private @Nullable String maxSlotCores;

  @Option(
      names = "--max-slot-memory",
      paramLabel = "SIZE",
      description = "Refuses leases whose slots have more memory.")
  private @Nullable String maxSlotMemory;

  @Override
  public Integer call() {
    PolicySpec chosen = driver();
    ProviderLimits limits = limits();
    List<URI> nodes = servers.stream().map(AgentCommand::url).toList();
    Credentials credentials = new Credentials(certs);
    Path base =
        driverFile == null
            ? Path.of("").toAbsolutePath()
            : driverFile.toAbsolutePath().resolveSibling("");
    AgentOptions options = new AgentOptions(site(credentials), data, chosen, base, limits);
    ApiClient api = new ApiClient(nodes, null, credentials.sslContext());
    try (SiteAgent agent = new SiteAgent(options, api, this::say)) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(agent), "stop-agent"));
      agent.run();
    } catch (IOException e) {
      throw new CouldNotFinish(data + ": cannot be used: " + Disk.causeOf(e), e);
    }
    return 0;
  }

  /** Some lines quote the deployment, which must not reach a terminal with control characters. */
  private void say(String line) {
    spec.commandLine().getOut().println(line.replaceAll("\\p{Cc}", " "));
  }

  private void stop(SiteAgent agent) {
    try {
      agent.close();
    } catch (IOException e) {
      say("Did not stop in good order: " + Disk.causeOf(e));
    }
  }

  private PolicySpec driver() {
    YamlValue written;
    if (driver != null && driverFile == null) {
      written = YamlText.parseInline(driver, "--driver");
    } else if (driver == null && driverFile != null) {
      written = YamlText.parse(YamlText.load(driverFile), driverFile.toString());
    } else {
      throw new BadInput("give one of --driver and --driver-file, as in --driver process");
    }
    Field field = new Field("driver", written);
    PolicySpec chosen =
        new PolicyReader(Policies.builtIn()).driver(new NamedPolicy(PolicyKind.DRIVER, field));
    if (!Drivers.isReal(chosen) || chosen.getName().equals(DriverPolicy.AGENT)) {
      throw field.bad("an agent runs a real driver; choose process, qemu or batch");
    }
    return chosen;
  }

  private ProviderLimits limits() {
    ProviderLimits none = ProviderLimits.NONE;
    return new ProviderLimits(
        limit("--max-slots", maxSlots, Quantities::count, none.slots()),
        limit("--max-slot-cores", maxSlotCores, Quantities::count, none.slotCores()),
        limit("--max-slot-memory", maxSlotMemory, Quantities::bytes, none.slotMemoryBytes()));
  }

  private static <N extends Number> N limit(
      String flag, @Nullable String text, Function<String, N> reader, N fallback) {
    N limit = text == null ? fallback : FlagValues.read(flag, () -> reader.apply(text));
    if (limit.longValue() < 1) {
      throw new BadInput(flag + ": must be at least 1");
    }
    return limit;
  }

  private String site(Credentials credentials) {
    String holder =
        credentials
            .identity()
            .filter(identity -> identity.role() == Identity.CertificateRole.PROVIDER)
            .orElseThrow(
                () ->
                    new BadInput(
                        certs.toString(),
                        0,
                        "these are not a provider's credentials; ask the operator for `intergrid certs client DIR SITE@GRID --role provider`"))
            .name();
    int at = holder.lastIndexOf('@');
    if (site == null && at < 0) {
      throw new BadInput("the certificate is for all of the grid '" + holder + "'; give --site");
    }
    String name = site != null ? site : holder.substring(at + 1) + "/" + holder.substring(0, at);
    if (!name.matches("[^/]+/[^/]+")) {
      throw new BadInput("--site: write '" + name + "' as GRID/SITE");
    }
    return name;
  }

  private static URI url(String given) {
    String text = given.strip();
    try {
      URI url = URI.create(text.contains("://") ? text : "https://" + text);
      if (url.getHost() != null && "https".equals(url.getScheme())) {
        return url;
      }
    } catch (IllegalArgumentException e) {
      // It is refused below, like any other text that is no HTTPS address.
    }
    throw new BadInput(
        "--server: an agent calls over HTTPS; write '" + text + "' like https://HOST:7771");
  }
}
