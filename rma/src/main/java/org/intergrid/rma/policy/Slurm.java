package org.intergrid.rma.policy;

import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.policy.LocalScheduler.Site;

/**
 * The name of Slurm's scheduler among the policies. It has timers and accounts of its own, so a
 * site runs it as one of its own parts, from the settings in its configuration.
 */
public final class Slurm implements LocalScheduler {
  @Override
  public String name() {
    return "slurm";
  }

  @Override
  public String summary() {
    return "Follows Slurm's partitions, priorities, limits and backfill, at a site with nodes.";
  }

  @Override
  public void onChange(Site site) {
    throw new CouldNotFinish("the slurm scheduler needs a site with nodes and slurm settings");
  }
}
