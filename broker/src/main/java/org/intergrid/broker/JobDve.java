package org.intergrid.broker;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.intergrid.broker.catalogue.QueueRoute;
import org.intergrid.broker.catalogue.SiteCatalogue;
import org.intergrid.broker.matching.AcceptableSites;
import org.intergrid.broker.matching.Match;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.broker.wire.JobDescription;
import org.intergrid.broker.wire.JobOrder;
import org.intergrid.protocol.rules.SandboxNames;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.Sandbox;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.SitePreference;
import org.intergrid.protocol.wire.SiteSetup;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.text.ShellWords;

/** The DVE that runs a job. Each method throws {@link IllegalArgumentException} for a bad name. */
final class JobDve {
  private static final long DEPLOY_MS = 2 * Times.MINUTE;
  private static final String INPUT_DATA = "INTERGRID_INPUT_DATA";
  private static final Pattern VARIABLE =
      Pattern.compile("\\$(?:\\{([A-Za-z_]\\w*+)}|([A-Za-z_]\\w*+))");

  private JobDve() {}

  /**
   * One request for all the sites, so that the gateways can move it to whichever comes free.
   *
   * @param current whether the sites were heard of just now
   */
  static RequestSpec request(
      JobOrder order, AcceptableSites sites, boolean current, BrokerSettings settings) {
    BrokerConfig config = settings.get();
    List<Match> queues = sites.all();
    // The DVE gets no retries, because the job's home decides on those and ranks brokers by them.
    RequestSpec.Builder request =
        RequestSpec.newBuilder()
            .setSlots(order.getDescription().getSlots())
            .setDurationMs(sites.wallMs())
            .setUser(order.getUser())
            .setNeeds(
                SlotNeeds.newBuilder().addAllSites(queues.stream().map(Match::site).toList()));
    if (config.hasMaxWaitMs()) {
      request.setMaxWaitMs(config.getMaxWaitMs());
    }
    for (List<Match> tier : sites.preferred(current)) {
      request.addPreferences(preference(tier, order.hasRunMs() ? 0 : DEPLOY_MS, config));
    }
    if (order.hasRunMs()) {
      return request.setRunMs(Math.min(order.getRunMs(), request.getDurationMs())).build();
    }
    Service.Builder service = service(order, config.getOutputQuotaBytes());
    if (!queues.get(0).data().isEmpty()) {
      service.putEnvironment(INPUT_DATA, String.join("\n", queues.get(0).data()));
    }
    request.addServices(service);
    return request
        .addAllSiteSetups(setups(queues, request.getServices(0), settings.matchmaker().catalogue()))
        .build();
  }

  private static SitePreference preference(List<Match> tier, long deployMs, BrokerConfig config) {
    SitePreference.Builder preference = SitePreference.newBuilder();
    long bootMs = 0;
    for (Match match : tier) {
      preference.addSites(match.site());
      bootMs = Math.max(bootMs, config.getBootMsOrDefault(match.site(), 0));
    }
    // The broker's patience covers two round trips. A loan takes as many for each hop, and its
    // confirmation and deployment up to two more.
    long messagesMs = (Math.max(1, config.getMaxHops()) + 1L) * config.getPatienceMs();
    return preference.setWithinMs(Times.plus(bootMs, deployMs + messagesMs)).build();
  }

  /** Only what differs from the service is listed, once for all the sites that are alike in it. */
  private static List<SiteSetup> setups(
      List<Match> queues, Service service, SiteCatalogue catalogue) {
    Map<SiteSetup, SiteSetup.Builder> alike = new LinkedHashMap<>();
    for (Match match : queues) {
      QueueRoute route = match.route();
      SiteSetup.Builder setup =
          route == null ? SiteSetup.newBuilder() : catalogue.setup(route, service);
      if (!match.data().equals(queues.get(0).data())) {
        setup.putEnvironment(INPUT_DATA, String.join("\n", match.data()));
      }
      if (setup.getEnvironmentCount() + setup.getLauncherCount() > 0) {
        alike.computeIfAbsent(setup.build(), SiteSetup::toBuilder).addSites(match.site());
      }
    }
    return alike.values().stream().map(SiteSetup.Builder::build).toList();
  }

  static Service.Builder service(JobOrder order, long outputQuotaBytes) {
    JobDescription job = order.getDescription();
    Sandbox.Builder sandbox =
        Sandbox.newBuilder()
            .addAllInputs(order.getInputsList())
            .setStdin(job.getStdin())
            .setStdout(job.getStdout())
            .setStderr(job.getStderr())
            .setMaxOutputBytes(outputQuotaBytes);
    job.getOutputsList().forEach(output -> sandbox.addOutputs(output.getName()));
    Service.Builder service =
        Service.newBuilder().setName("job").setAwaited(true).setDeployMs(DEPLOY_MS);
    List<String> steps = new ArrayList<>();
    job.getEnvironmentMap()
        .forEach(
            (name, value) -> {
              // Once one value needs the shell, the later ones follow it there to keep their order.
              if (job.getExpandsEnvironment()
                  && (VARIABLE.matcher(value).find() || !steps.isEmpty())) {
                steps.add("export " + ShellWords.variable(name) + "=" + expanding(value));
              } else {
                service.putEnvironment(name, value);
              }
            });
    if (job.getPrologueCount() > 0) {
      steps.add(command(job.getPrologueList(), sandbox));
    }
    if (job.getEpilogueCount() > 0) {
      steps.add("\"$@\"");
      steps.add(command(job.getEpilogueList(), sandbox));
    } else if (!steps.isEmpty()) {
      steps.add("exec \"$@\"");
    }
    if (!steps.isEmpty()) {
      service.addAllCommand(List.of("/bin/sh", "-c", String.join(" &&\n", steps), "sh"));
    }
    service.addCommand(SandboxNames.program(job.getExecutable(), sandbox));
    return service.addAllCommand(job.getArgumentsList()).setSandbox(sandbox);
  }

  private static String command(List<String> words, Sandbox.Builder sandbox) {
    List<String> command = new ArrayList<>(words);
    command.set(0, SandboxNames.program(words.get(0), sandbox));
    return ShellWords.quote(command);
  }

  /** One shell word in which the variables are expanded, and all else is plain text. */
  private static String expanding(String value) {
    StringBuilder word = new StringBuilder();
    Matcher variable = VARIABLE.matcher(value);
    int at = 0;
    while (variable.find()) {
      String name = variable.group(1) != null ? variable.group(1) : variable.group(2);
      word.append(ShellWords.quote(value.substring(at, variable.start())));
      word.append("\"${").append(name).append("}\"");
      at = variable.end();
    }
    return word + ShellWords.quote(value.substring(at));
  }
}
