package org.intergrid.sim.workload.json;

import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.intergrid.sim.workload.log.Cells;
import org.intergrid.sim.workload.log.DateReader;
import org.intergrid.sim.workload.log.LogRecord;
import org.intergrid.sim.workload.log.NumberFields;
import org.intergrid.sim.workload.log.UnreadableRecord;
import org.intergrid.sim.workload.sacct.Delimiter;
import org.intergrid.sim.workload.sacct.SacctColumns;
import org.intergrid.sim.workload.sacct.SacctJobs;

/**
 * Turns a job of {@code sacct --json}, from Slurm 21.08 on, into the record that {@code sacct -P}
 * would print.
 */
final class SacctJsonJobs {
  private static final List<String> COLUMNS =
      List.of(
          ("JobID Cluster Partition User Account QOS State Submit Eligible Start End Elapsed Suspended Timelimit"
                  + " AllocTRES ReqCPUS ReqTRES NNodes ReqMem Constraints NodeList SubmitLine")
              .split(" "));

  /** Slurm's marks for "no value" and "infinite", in versions that print them as numbers. */
  private static final Set<String> NO_NUMBER = Set.of("4294967294", "4294967295", "-1", "-2");

  private final SacctJobs jobs = new SacctJobs(new SacctColumns(COLUMNS, Delimiter.of("|", "")));

  LogRecord read(JsonValues job, DateReader dates) {
    job.requireWithinLimits();
    if (!job.has("time.submission") && !job.has("time.submission.number")) {
      throw new UnreadableRecord(
          "the job has neither 'time.submission', as from sacct --json, nor 'subtime', as for Batsim");
    }
    List<String> states = job.list("state.current");
    String limit = positive(job, "time.limit");
    return jobs.read(
        List.of(
            id(job),
            job.text("cluster"),
            job.text("partition"),
            job.text("user"),
            job.text("account"),
            job.text("qos"),
            states.isEmpty() ? "" : states.get(0),
            date(job, "submission"),
            date(job, "eligible"),
            date(job, "start"),
            date(job, "end"),
            number(job, "time.elapsed"),
            number(job, "time.suspended"),
            limit,
            tres(job, "tres.allocated."),
            number(job, "required.CPUs"),
            tres(job, "tres.requested."),
            number(job, "allocation_nodes"),
            memory(job),
            job.text("constraints"),
            job.text("nodes"),
            job.text("submit_line")),
        dates);
  }

  private static String id(JsonValues job) {
    String group = positive(job, "het.job_id");
    String offset = number(job, "het.job_offset");
    if (!group.isEmpty() && !offset.isEmpty()) {
      return group + "+" + offset;
    }
    String array = positive(job, "array.job_id");
    String task = number(job, "array.task_id");
    return array.isEmpty() || task.isEmpty() ? job.required("job_id") : array + "_" + task;
  }

  /** From 23.02 on, many numbers are objects that also say whether they are set. */
  private static String number(JsonValues job, String path) {
    if (job.text(path + ".set").equals("false") || job.text(path + ".infinite").equals("true")) {
      return "";
    }
    String text = job.has(path) ? job.text(path) : job.text(path + ".number");
    return NO_NUMBER.contains(text) ? "" : text;
  }

  private static String positive(JsonValues job, String path) {
    String text = number(job, path);
    return text.equals("0") ? "" : text;
  }

  private static String date(JsonValues job, String name) {
    String text = positive(job, "time." + name);
    return text.isEmpty() ? "Unknown" : text;
  }

  private static String memory(JsonValues job) {
    String perCore = positive(job, "required.memory_per_cpu");
    // A figure that is set, and is zero, stands for all of a node's memory.
    String perNode =
        job.text("required.memory_per_node.set").equals("true")
            ? number(job, "required.memory_per_node")
            : positive(job, "required.memory_per_node");
    if (job.has("required.memory") && job.has("allocation_nodes")) {
      // Before 23.02 only the total shows what this figure is for.
      String each = job.text("required.memory");
      long total =
          NumberFields.decimalThousandths(each)
              / 1000
              * Cells.count("allocation_nodes", number(job, "allocation_nodes"));
      return tres(job, "tres.allocated.").contains(",mem=" + total + ",") ? each + "Mn" : "";
    }
    return !perCore.isEmpty() ? perCore + "Mc" : perNode.isEmpty() ? "" : perNode + "Mn";
  }

  private static String tres(JsonValues job, String list) {
    StringJoiner tres = new StringJoiner(",");
    for (int i = 0; job.has(list + i + ".type"); i++) {
      String name = job.text(list + i + ".name");
      tres.add(
          job.text(list + i + ".type")
              + (name.isEmpty() ? "" : "/" + name)
              + "="
              + number(job, list + i + ".count"));
    }
    return tres.toString();
  }
}
