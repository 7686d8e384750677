package org.intergrid.cluster.stepped;

import java.util.List;
import org.intergrid.cluster.node.WireSerializer;

/** Reads the commands of a run's actors. Akka makes it, as {@code stepped.conf} says. */
public final class SteppedSerializer extends WireSerializer {
  public SteppedSerializer() {
    super(List.of(Stepper.REMOTE, StepCoordinator.REMOTE, ComponentEntity.REMOTE));
  }
}
