package org.intergrid.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.intergrid.cluster.farm.Farm;
import org.intergrid.cluster.node.ClusterOptions;
import org.intergrid.sim.sweep.Experiment;
import org.intergrid.sim.sweep.RunResult;
import org.intergrid.sim.sweep.SweepRun;
import org.intergrid.sim.sweep.Workers;

/**
 * Spreads a sweep's runs over a cluster.
 *
 * @param folder gets the nodes' logs and cluster.json
 */
record ClusterWorkers(ClusterOptions cluster, Path folder) implements Workers {
  @Override
  public void run(Experiment experiment, List<SweepRun> trials, ObjIntConsumer<RunResult> results) {
    Farm.run(
        cluster,
        SweepWorker.class,
        experiment.pack(cluster.isOpen()),
        trials.stream().map(SweepRun::toBytes).toList(),
        folder,
        new Farm.Results() {
          @Override
          public void done(int index, byte[] result) {
            results.accept(RunResult.fromBytes(result), index);
          }

          @Override
          public void failed(int index, String cause) {
            results.accept(RunResult.error(cause), index);
          }
        });
  }
}
