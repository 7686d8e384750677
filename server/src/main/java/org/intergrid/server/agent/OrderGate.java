package org.intergrid.server.agent;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.intergrid.protocol.wire.DriverReport;
import org.intergrid.protocol.wire.KeepMachines;
import org.intergrid.protocol.wire.MachinesFailed;
import org.intergrid.protocol.wire.StartMachines;
import org.intergrid.protocol.wire.StopMachines;
import org.intergrid.protocol.wire.UpdateMachines;
import org.intergrid.server.relay.DriverMessages;

/** Holds the deployment to the provider's limits. A driver by itself trusts its site's count. */
final class OrderGate {
  private final ProviderLimits limits;
  private final Consumer<Message> answers;

  /** The slots of each lease that has not ended. */
  private final Map<String, Integer> leases = new HashMap<>();

  private int mostSlots;
  private boolean reported;

  /** Refusals go to {@code answers}. */
  OrderGate(ProviderLimits limits, Consumer<Message> answers) {
    this.limits = limits;
    this.answers = answers;
  }

  /** A driver's answer as the site is to hear it. */
  synchronized Message limited(Message answer) {
    if (!(answer instanceof DriverReport report)) {
      return answer;
    }
    if (!reported) {
      // The first report lists the adopted leases. A later one may list some that are ending.
      report.getLeasesList().forEach(lease -> leases.put(lease.getId(), lease.getSlots()));
      reported = true;
    }
    int slots = Math.min(report.getSlots(), limits.slots());
    // A batch system's free slots come and go, and it keeps its own count.
    mostSlots = report.getShared() ? limits.slots() : slots;
    return report.toBuilder().setSlots(slots).build();
  }

  /** Whether the driver may have an order. */
  synchronized boolean admits(Message order) {
    String lease = DriverMessages.leaseOf(order);
    if (order instanceof StartMachines start) {
      return leases.containsKey(lease) || admitsNew(start);
    } else if (order instanceof StopMachines) {
      leases.remove(lease);
    } else if (order instanceof KeepMachines keep) {

      leases.keySet().retainAll(DriverMessages.leasesIn(keep));
    } else if (order instanceof UpdateMachines update) {
      leases.computeIfPresent(lease, (id, had) -> Math.min(had, update.getSlots()));
    }
    return true;
  }

  private boolean admitsNew(StartMachines start) {
    Optional<String> refusal = refusal(start);
    if (refusal.isPresent()) {
      answers.accept(
          MachinesFailed.newBuilder()
              .setId(start.getId())
              .setReason("the provider allows " + refusal.get())
              .setUnfit(true)
              .build());
      return false;
    }
    // The order to stop another lease may have been lost. The site repeats this one, and its next
    // list of leases puts the count right.
    if (leases.values().stream().mapToLong(Integer::longValue).sum() + start.getSlots()
        > mostSlots) {
      return false;
    }
    leases.put(start.getId(), start.getSlots());
    return true;
  }

  private Optional<String> refusal(StartMachines start) {
    if (start.getSlots() < 1 || start.getSlots() > mostSlots) {
      return Optional.of("from 1 to " + mostSlots + " slots");
    } else if (start.getSlotType().getCores() > limits.slotCores()) {
      return Optional.of("at most " + limits.slotCores() + " cores in a slot");
    } else if (start.getSlotType().getMemoryBytes() > limits.slotMemoryBytes()) {
      return Optional.of("at most " + limits.slotMemoryBytes() + " bytes of memory in a slot");
    }
    return Optional.empty();
  }
}
