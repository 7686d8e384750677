package org.intergrid.drivers;

import static org.intergrid.testing.Await.until;
import static org.intergrid.testing.Loopback.freePort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.intergrid.drivers.host.Commands;
import org.intergrid.drivers.host.DetachedProcess;

/**
 * Debian's Slurm, in a folder of its own, on loopback alone. Its nodes have four processors each,
 * and only the partition "pair" has the second.
 */
final class LoopbackSlurm implements AutoCloseable {
  private static final String CONFIGURATION =
      """
      ClusterName=test
      SlurmctldHost=localhost(127.0.0.1)
      SlurmctldPort=%2$d
      SlurmdPort=%3$d
      CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
      AuthInfo=socket=%1$s/munge.socket
      SlurmUser=root
      StateSaveLocation=%1$s/state
      SlurmdSpoolDir=%1$s/spool-%%n
      SlurmctldPidFile=%1$s/slurmctld.pid
      SlurmdPidFile=%1$s/slurmd-%%n.pid
      ProctrackType=proctrack/linuxproc
      TaskPlugin=task/none
      MpiDefault=none
      SelectType=select/cons_tres
      SelectTypeParameters=CR_CPU
      SchedulerParameters=batch_sched_delay=0,sched_interval=1
      SlurmdParameters=config_overrides
      ReturnToService=2
      NodeName=first NodeAddr=127.0.0.1 CPUs=4 RealMemory=1000
      NodeName=second NodeAddr=127.0.0.1 Port=%4$d CPUs=4 RealMemory=1000
      PartitionName=main Nodes=first Default=YES
      PartitionName=grid Nodes=first MaxTime=60
      PartitionName=pair Nodes=ALL
      """;

  final Path configuration;
  final int controllerPort = freePort();
  final int nodePort = freePort();
  final int secondNodePort = freePort();
  private final Path folder;
  private final Commands commands;
  private final List<DetachedProcess> daemons = new ArrayList<>();

  LoopbackSlurm(Path folder) throws IOException {
    this.folder = folder.toRealPath();
    configuration = folder.resolve("slurm.conf");
    commands = new Commands("", Map.of("SLURM_CONF", configuration.toString()));
    Files.writeString(
        configuration, CONFIGURATION.formatted(folder, controllerPort, nodePort, secondNodePort));
  }

  static boolean canRun() {
    return Files.isExecutable(Path.of("/usr/sbin/slurmctld"))
        && Files.isExecutable(Path.of("/usr/sbin/slurmd"))
        && System.getProperty("user.name").equals("root");
  }

  void start() throws Exception {
    Path key = folder.resolve("munge.key");
    run("/usr/sbin/mungekey", "--create", "--keyfile=" + key);
    // Forced, because the folder is closed to other users, which munged takes for a mistake.
    daemon(
        "munged",
        "--foreground --force --key-file=%s --socket=%2$s/munge.socket --pid-file=%2$s/munged.pid --seed-file=%2$s/munge.seed"
            .formatted(key, folder));
    until("munged is up", () -> Files.exists(folder.resolve("munge.socket")));
    daemon("slurmctld", "-D");
    daemon("slurmd", "-D -N first");
    daemon("slurmd", "-D -N second");
    List<String> state = List.of("sinfo", "--noheader", "--format=%T");
    until("the nodes are idle", () -> commands.run(state).output().strip().equals("idle"));
  }

  /** Slurm listens on the address of its host's name, so each daemon is told that is localhost. */
  private void daemon(String name, String arguments) throws IOException {
    DetachedProcess daemon = new DetachedProcess(folder, name + daemons.size());
    daemons.add(0, daemon);
    String line = "hostname localhost && exec /usr/sbin/" + name + " " + arguments;
    daemon.start(commands, List.of("unshare", "--uts", "sh", "-c", line));
  }

  String run(String... command) throws IOException {
    return commands.output(List.of(command)).strip();
  }

  List<String> jobs() throws IOException {
    return run("squeue", "--noheader", "--format=%i").lines().toList();
  }

  @Override
  public void close() throws IOException {
    for (DetachedProcess daemon : daemons) {
      daemon.kill();
    }
  }
}
