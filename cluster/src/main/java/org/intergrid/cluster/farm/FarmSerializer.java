package org.intergrid.cluster.farm;

import java.util.List;
import org.intergrid.cluster.node.WireSerializer;

/** Reads the commands of a farm's actors. Akka makes it, as {@code farm.conf} says. */
public final class FarmSerializer extends WireSerializer {
  public FarmSerializer() {
    super(List.of(TaskCoordinator.REMOTE, WorkerActor.REMOTE));
  }
}
