package org.intergrid.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.intergrid.cli.slurm.SlurmExports;
import org.intergrid.protocol.BadInput;
import picocli.CommandLine.Option;

/** The flags that name each centre's files. A Slurm file belongs to the log named before it. */
final class CentreFlags {
  @Option(
      names = "--from-trace",
      paramLabel = "FILE",
      arity = "1..*",
      description = "Make this log a grid, with a site for each partition. May be repeated.")
  private List<Path> logs = new ArrayList<>();

  private final FlagFiles confs = new FlagFiles("--slurm-conf");
  private final FlagFiles associations = new FlagFiles("--associations");
  private final FlagFiles qos = new FlagFiles("--qos");

  /** The files given to one flag, and for each, how many logs had been named. */
  private final class FlagFiles {
    private final String flag;
    private final List<Integer> logsBefore = new ArrayList<>();
    private List<Path> files = List.of();

    FlagFiles(String flag) {
      this.flag = flag;
    }

    /** The parser gives all the flag's values so far, each time that it meets one. */
    void note(List<Path> soFar) {
      files = List.copyOf(soFar);
      while (logsBefore.size() < files.size()) {
        logsBefore.add(logs.size());
      }
    }

    Map<Integer, Path> byLog() {
      Map<Integer, Path> byLog = new HashMap<>();
      for (int i = 0; i < files.size(); i++) {
        int log = logs.size() == 1 ? 0 : logsBefore.get(i) - 1;
        if (log < 0) {
          throw new BadInput(flag + " must come after the --from-trace of its cluster");
        } else if (byLog.put(log, files.get(i)) != null) {
          throw new BadInput(
              flag
                  + " is given twice for "
                  + logs.get(log)
                  + "; put each after its own --from-trace");
        }
      }
      return byLog;
    }
  }

  @Option(
      names = "--slurm-conf",
      paramLabel = "FILE",
      description =
          "The slurm.conf of the log before it. The cluster becomes one site, with nodes.")
  void slurmConf(List<Path> files) {
    confs.note(files);
  }

  @Option(
      names = "--associations",
      paramLabel = "FILE",
      description = "What 'sacctmgr -P show assoc' prints for that cluster.")
  void associations(List<Path> files) {
    associations.note(files);
  }

  @Option(
      names = "--qos",
      paramLabel = "FILE",
      description = "What 'sacctmgr -P show qos' prints for that cluster.")
  void qos(List<Path> files) {
    qos.note(files);
  }

  List<Path> logs() {
    return logs;
  }

  /** By the place of the log in {@link #logs}. */
  Map<Integer, SlurmExports> exports() {
    Map<Integer, Path> confByLog = confs.byLog();
    Map<Integer, Path> associationsByLog = associations.byLog();
    Map<Integer, Path> qosByLog = qos.byLog();
    Map<Integer, SlurmExports> exports = new HashMap<>();
    for (int log = 0; log < logs.size(); log++) {
      Path conf = confByLog.get(log);
      Optional<Path> accounts = Optional.ofNullable(associationsByLog.get(log));
      Optional<Path> levels = Optional.ofNullable(qosByLog.get(log));
      if (conf != null) {
        exports.put(log, new SlurmExports(conf, accounts, levels));
      } else if (accounts.isPresent() || levels.isPresent()) {
        throw new BadInput(
            "--associations and --qos need --slurm-conf, which says how they count; give one for "
                + logs.get(log));
      }
    }
    return exports;
  }
}
