package org.intergrid.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.intergrid.drivers.Drivers;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.units.Quantities;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.StartMachines;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.Site;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code intergrid driver}. */
@Command(
    name = "driver",
    description = "Look at a scenario's real drivers, without starting anything.",
    subcommands = {DriverCommand.Check.class, DriverCommand.ScriptCommand.class})
final class DriverCommand {
  private static List<Site> realSites(Scenario scenario) {
    List<Site> sites = scenario.sites().stream().filter(Site::hasRealDriver).toList();
    if (sites.isEmpty()) {
      throw new BadInput("no site has a real driver; give one a key like driver: process");
    }
    return sites;
  }

  private static PolicySpec driverOf(Site site) {
    return Objects.requireNonNull(site.driver());
  }

  @Command(name = "check", description = "Show what each site's driver could give on this host.")
  static final class Check implements Callable<Integer> {
    @Spec private CommandSpec spec = CommandSpec.create();
    @Mixin private ScenarioOptions options = new ScenarioOptions();

    @Override
    public Integer call() {
      Scenario scenario = options.source().read();
      PrintWriter out = spec.commandLine().getOut();
      int status = 0;
      for (Site site : realSites(scenario)) {
        try {
          String survey =
              site.hasAgent()
                  ? "its agent runs the driver, on its provider's host"
                  : Drivers.survey(driverOf(site), scenario.folder(), site.config().getSlotType());
          out.println(site.name() + ": " + survey);
        } catch (CouldNotFinish | IllegalArgumentException e) {
          spec.commandLine().getErr().println(site.name() + ": " + e.getMessage());
          status = e instanceof CouldNotFinish ? Main.COULD_NOT_FINISH : Main.BAD_INPUT;
        }
      }
      return status;
    }
  }

  @Command(
      name = "script",
      description = "A dry run: show the scripts that a site's driver would run for a lease.")
  static final class ScriptCommand implements Callable<Integer> {
    @Spec private CommandSpec spec = CommandSpec.create();
    @Mixin private ScenarioOptions options = new ScenarioOptions();

    @Option(names = "--site", paramLabel = "GRID/SITE", description = "Needed if several have one.")
    private @Nullable String name;

    @Option(names = "--slots", paramLabel = "N", description = "The lease's slots. Default: 1.")
    private int slots = 1;

    @Option(names = "--duration", paramLabel = "TIME", description = "Its length. Default: 1h.")
    private String duration = "1h";

    @Parameters(
        index = "1..*",
        paramLabel = "COMMAND",
        description = "After --, a job's program and its arguments.")
    private List<String> command = new ArrayList<>();

    @Override
    public Integer call() {
      Scenario scenario = options.source().read();
      Site site = site(scenario);
      if (slots < 1) {
        throw new BadInput("--slots must be at least 1");
      }
      Service job =
          Service.newBuilder().setName("job").setAwaited(true).addAllCommand(command).build();
      try {
        StartMachines lease =
            StartMachines.newBuilder()
                .setId("dry-run")
                .setJobId("dry-run")
                .setSlots(slots)
                .setSlotType(site.config().getSlotType())
                .setEndMs(Quantities.durationMs(duration))
                .build();
        List<Service> services = command.isEmpty() ? List.of() : List.of(job);
        Path base = scenario.folder();
        spec.commandLine().getOut().print(Drivers.dryRun(driverOf(site), base, lease, services));
      } catch (IllegalArgumentException e) {
        throw new BadInput(site.name() + ": " + e.getMessage());
      }
      return 0;
    }

    private Site site(Scenario scenario) {
      List<Site> all = realSites(scenario);
      List<Site> meant =
          all.stream().filter(site -> name == null || site.name().equals(name)).toList();
      if (meant.size() != 1) {
        List<String> names = all.stream().map(Site::name).toList();
        throw new BadInput("--site must name one of " + String.join(", ", names));
      }
      return meant.get(0);
    }
  }
}
