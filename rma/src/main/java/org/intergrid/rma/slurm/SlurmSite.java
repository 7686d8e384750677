package org.intergrid.rma.slurm;

import java.util.List;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.time.Availability;
import org.intergrid.protocol.wire.NodeShare;
import org.intergrid.rma.site.NodeBook;

/** The site, as its Slurm scheduler sees it during one decision. */
public interface SlurmSite {
  /** Who has what of its nodes. */
  NodeBook nodeBook();

  /** The count of slots that local jobs may use. */
  Availability free();

  void start(LocalScheduler.Job job, String partition, List<NodeShare> shares);

  void reject(LocalScheduler.Job job, String reason);
}
