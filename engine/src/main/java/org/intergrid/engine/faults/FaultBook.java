package org.intergrid.engine.faults;

import com.google.protobuf.Message;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.FaultOccurred;
import org.intergrid.protocol.wire.FaultStandingChanged;
import org.intergrid.protocol.wire.GuardSnapshot;
import org.intergrid.protocol.wire.MessageSetAside;
import org.intergrid.protocol.wire.MessageTakenUp;
import org.intergrid.protocol.wire.Permission;

/** How a component stands after its faults, and the messages that it has set aside. */
final class FaultBook {
  private static final Set<String> ID_FIELDS = Set.of("id", "demand_id", "dve_id");

  private final TreeMap<Long, MessageSetAside> setAside = new TreeMap<>();
  private FaultStandingChanged standing = FaultStandingChanged.getDefaultInstance();

  FaultStandingChanged standing() {
    return standing;
  }

  /** Oldest first, in a list that events do not change. */
  List<MessageSetAside> setAside() {
    return List.copyOf(setAside.values());
  }

  /**
   * Whether a message must wait for an earlier one that is set aside. A lease's end must not pass
   * its start, for example.
   */
  boolean holdsBack(String sender, Message message, long beforeNumber) {
    Set<String> ids = setAside.isEmpty() ? Set.of() : idsOf(message);
    return !ids.isEmpty()
        && setAside.headMap(beforeNumber).values().stream()
            .anyMatch(
                kept ->
                    kept.getSender().equals(sender)
                        && !Collections.disjoint(ids, idsOf(Wire.unpack(kept.getMessage()))));
  }

  /** The ids of the permissions, demands, jobs and DVEs that a message is about. */
  private static Set<String> idsOf(Message message) {
    Set<String> ids = new HashSet<>();
    message
        .getAllFields()
        .forEach(
            (field, value) -> {
              for (Object item : value instanceof List<?> items ? items : List.of(value)) {
                if (item instanceof Permission permission) {
                  ids.add(permission.getId());
                } else if (ID_FIELDS.contains(field.getName())) {
                  ids.add(item.toString());
                }
              }
            });
    return ids;
  }

  int setAsideCount() {
    return setAside.size();
  }

  long nextNumber() {
    return setAside.isEmpty() ? 0 : setAside.lastKey() + 1;
  }

  long retryAtMs() {
    return standing.hasRetryAtMs() ? standing.getRetryAtMs() : Times.NEVER;
  }

  /** Returns whether the event was about a fault. */
  boolean apply(Message event) {
    if (event instanceof FaultStandingChanged changed) {
      standing = changed;
    } else if (event instanceof MessageSetAside kept) {
      setAside.put(kept.getNumber(), kept);
    } else if (event instanceof MessageTakenUp taken) {
      setAside.remove(taken.getNumber());
    } else {
      return event instanceof FaultOccurred;
    }
    return true;
  }

  /** A component's snapshot, with its faults if it has any. */
  Message snapshot(Message component) {
    return standing.getFaulted()
        ? GuardSnapshot.newBuilder()
            .setComponent(Wire.pack(component))
            .setStanding(standing)
            .addAllSetAside(setAside.values())
            .build()
        : component;
  }

  /** Returns the component's own snapshot. */
  Message restore(Message snapshot) {
    if (!(snapshot instanceof GuardSnapshot guarded)) {
      return snapshot;
    }
    standing = guarded.getStanding();
    guarded.getSetAsideList().forEach(this::apply);
    return Wire.unpack(guarded.getComponent());
  }
}
