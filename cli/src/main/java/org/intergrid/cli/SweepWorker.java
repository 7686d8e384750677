package org.intergrid.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.intergrid.cluster.farm.Worker;
import org.intergrid.sim.sweep.Experiment;
import org.intergrid.sim.sweep.SweepRun;
import org.jspecify.annotations.Nullable;

/** Makes a sweep's runs on one node of a cluster. */
public final class SweepWorker implements Worker {
  private volatile @Nullable Experiment experiment;

  @Override
  public void prepare(byte[] setup, Path scratch) throws IOException {
    experiment = Experiment.unpack(setup, scratch);
  }

  @Override
  public byte[] work(byte[] task) {
    return Objects.requireNonNull(experiment).run(SweepRun.fromBytes(task)).toBytes();
  }
}
