package org.intergrid.drivers.batch;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each batch system's commands, and how to read what they print. A job goes in on stdin. */
enum BatchSystem {
  SLURM("SLURM_(CONF|CONF_SERVER|CLUSTERS)", "sbatch --parsable", "(\\d+)(?:;\\S+)?", "scancel") {
    @Override
    List<String> listCommand(String user) {
      return List.of("squeue", "--noheader", "--all", "--format=%i", "--user=" + user);
    }

    @Override
    List<String> freeCommand(String queue) {
      List<String> command = words("sinfo --noheader --Node --format=%N,%P,%C");
      return queue.isEmpty() ? command : with(command, "--partition=" + queue);
    }

    // The count is allocated/idle/other/total. A star marks the default partition.
    @Override
    int freeCores(String output, String queue) {
      return output
          .lines()
          .map(line -> line.strip().split("[,/]", -1))
          .filter(row -> row.length == 6 && (!queue.isEmpty() || row[1].endsWith("*")))
          .mapToInt(row -> number(row[3]))
          .sum();
    }
  },

  PBS("PBS_.*", "qsub", "(\\d+)(?:\\.\\S+)?", "qdel") {
    @Override
    List<String> listCommand(String user) {
      return List.of("qselect", "-u", user);
    }

    @Override
    List<String> freeCommand(String queue) {
      return words("pbsnodes -a");
    }

    // A paragraph for each node, of "name = value" lines.
    @Override
    int freeCores(String output, String queue) {
      return Stream.of(output.split("\n\\s*\n", -1))
          .filter(node -> setting(node, "state").equals("free"))
          .filter(node -> List.of("", queue).contains(setting(node, "queue")))
          .mapToInt(
              node ->
                  number(setting(node, "resources_available.ncpus"))
                      - number(setting(node, "resources_assigned.ncpus")))
          .sum();
    }
  },

  LSF("LSF_.*", "bsub", "Job <(\\d+)> is submitted.*", "bkill") {
    @Override
    List<String> listCommand(String user) {
      return List.of("bjobs", "-noheader", "-o", "jobid", "-u", user);
    }

    @Override
    List<String> freeCommand(String queue) {
      return words("bhosts -w");
    }

    // HOST_NAME STATUS JL/U MAX NJOBS ...
    @Override
    int freeCores(String output, String queue) {
      return rows(output, 5)
          .filter(row -> row.get(1).equals("ok"))
          .mapToInt(row -> Math.max(0, number(row.get(3)) - number(row.get(4))))
          .sum();
    }
  },

  SGE("SGE_.*", "qsub -terse", "(\\d+)", "qdel") {
    @Override
    List<String> listCommand(String user) {
      return List.of("qstat", "-u", user);
    }

    // job-ID prior name user state ...; a job in error stays listed, and never runs.
    @Override
    boolean isStuck(List<String> row) {
      return row.size() > 4 && row.get(4).startsWith("E");
    }

    @Override
    List<String> freeCommand(String queue) {
      return words("qstat -g c");
    }

    // CLUSTER QUEUE, CQLOAD, USED, RES, AVAIL ...
    @Override
    int freeCores(String output, String queue) {
      return rows(output, 5)
          .filter(row -> queue.isEmpty() || row.get(0).equals(queue))
          .mapToInt(row -> number(row.get(4)))
          .sum();
    }
  },

  HTCONDOR("CONDOR_CONFIG", "condor_submit -terse -", "(\\d+)\\.\\d+ - .*", "condor_rm") {
    @Override
    List<String> listCommand(String user) {
      return List.of("condor_q", user, "-autoformat", "ClusterId", "JobStatus");
    }

    // These values of JobStatus mean removed, completed and held.
    @Override
    boolean isStuck(List<String> row) {
      return row.size() > 1 && List.of("3", "4", "5").contains(row.get(1));
    }

    @Override
    List<String> freeCommand(String queue) {
      return words("condor_status -autoformat State Cpus");
    }

    @Override
    int freeCores(String output, String queue) {
      return rows(output, 2)
          .filter(row -> row.get(0).equals("Unclaimed"))
          .mapToInt(row -> number(row.get(1)))
          .sum();
    }
  };

  private static final Pattern LISTED_ID = Pattern.compile("(\\d+)(?:\\.\\S+)?");

  /** Matches the variables that its commands need. Jobs see them, so SLURM_JWT is not one. */
  final String variables;

  private final String submit;
  private final Pattern submitted;
  private final String cancel;

  BatchSystem(String variables, String submit, String submitted, String cancel) {
    this.variables = variables;
    this.submit = submit;
    this.submitted = Pattern.compile(submitted);
    this.cancel = cancel;
  }

  /** Lists a user's unfinished jobs, each on a line that starts with its id. */
  abstract List<String> listCommand(String user);

  abstract List<String> freeCommand(String queue);

  abstract int freeCores(String output, String queue);

  boolean isStuck(List<String> row) {
    return false;
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  List<String> submitCommand() {
    return words(submit);
  }

  List<String> cancelCommand(String jobId) {
    return List.of(cancel, jobId);
  }

  /** The job's id, among whatever else a site's submit filters print. */
  Optional<String> jobId(String submitOutput) {
    return submitOutput.lines().flatMap(line -> id(submitted, line.strip())).findFirst();
  }

  /** The ids of the jobs that are waiting or running. */
  Set<String> liveJobs(String listOutput) {
    return rows(listOutput, 1)
        .filter(row -> !isStuck(row))
        .flatMap(row -> id(LISTED_ID, row.get(0)))
        .collect(Collectors.toSet());
  }

  private static Stream<String> id(Pattern pattern, String text) {
    Matcher id = pattern.matcher(text);
    return id.matches() ? Stream.of(id.group(1)) : Stream.empty();
  }

  private static Stream<List<String>> rows(String output, int leastColumns) {
    return output.lines().map(BatchSystem::words).filter(row -> row.size() >= leastColumns);
  }

  private static List<String> words(String line) {
    return List.of(line.strip().split("\\s+"));
  }

  private static List<String> with(List<String> command, String argument) {
    List<String> longer = new ArrayList<>(command);
    longer.add(argument);
    return longer;
  }

  private static String setting(String paragraph, String name) {
    return paragraph
        .lines()
        .map(String::strip)
        .filter(line -> line.startsWith(name + " = "))
        .map(line -> line.substring(name.length() + " = ".length()))
        .findFirst()
        .orElse("");
  }

  /** Headings and dashes count as nothing. */
  private static int number(String text) {
    return text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
  }
}
