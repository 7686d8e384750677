package org.intergrid.broker;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.intergrid.broker.catalogue.QueueRoute;
import org.intergrid.broker.matching.Match;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.broker.wire.JobDescription;
import org.intergrid.broker.wire.JobOrder;
import org.intergrid.protocol.rules.SandboxNames;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.RequestSpec;
import org.intergrid.protocol.wire.Sandbox;
import org.intergrid.protocol.wire.Service;
import org.intergrid.protocol.wire.SlotNeeds;
import org.intergrid.text.ShellWords;

/** The DVE that runs a job. Each method throws {@link IllegalArgumentException} for a bad name. */
final class JobDve {
  private static final long DEPLOY_MS = 2 * Times.MINUTE;
  private static final Pattern VARIABLE =
      Pattern.compile("\\$(?:\\{([A-Za-z_]\\w*+)}|([A-Za-z_]\\w*+))");

  private JobDve() {}

  static RequestSpec request(JobOrder order, List<Match> queues, BrokerSettings settings) {
    BrokerConfig config = settings.get();
    Match best = queues.get(0);
    // The DVE gets no retries, because the job's home decides on those and ranks brokers by them.
    RequestSpec.Builder request =
        RequestSpec.newBuilder()
            .setSlots(order.getDescription().getSlots())
            .setDurationMs(settings.matchmaker().wallMs(order.getDescription(), best))
            .setUser(order.getUser())
            .setNeeds(
                SlotNeeds.newBuilder().addAllSites(queues.stream().map(Match::site).toList()));
    if (config.hasMaxWaitMs()) {
      request.setMaxWaitMs(config.getMaxWaitMs());
    }
    if (order.hasRunMs()) {
      return request.setRunMs(Math.min(order.getRunMs(), request.getDurationMs())).build();
    }
    Service.Builder service = service(order, config.getOutputQuotaBytes());
    if (!best.data().isEmpty()) {
      service.putEnvironment("INTERGRID_INPUT_DATA", String.join("\n", best.data()));
    }
    QueueRoute route = best.route();
    return request
        .addServices(
            route == null
                ? service.build()
                : settings.matchmaker().catalogue().prepare(route, service.build()))
        .build();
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
