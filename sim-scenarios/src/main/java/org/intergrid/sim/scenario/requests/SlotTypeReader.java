package org.intergrid.sim.scenario.requests;

import org.intergrid.protocol.wire.SlotType;
import org.intergrid.sim.scenario.keys.SlotTypeKeys;
import org.intergrid.sim.scenario.values.Section;

/** Reads what a site's slots are like, or the least that a request needs them to be. */
public final class SlotTypeReader {
  private SlotTypeReader() {}

  /** A key that is left out stays unset, so that a request needs nothing of it. */
  public static SlotType read(Section section) {
    SlotType.Builder type = SlotType.newBuilder();
    section.given(SlotTypeKeys.CORES).ifPresent(type::setCores);
    section.given(SlotTypeKeys.MEMORY).ifPresent(type::setMemoryBytes);
    section.given(SlotTypeKeys.SPEED).ifPresent(type::setSpeed);
    section.given(SlotTypeKeys.ARCHITECTURE).ifPresent(type::setArchitecture);
    return type.addAllLabels(section.items(SlotTypeKeys.LABELS)).build();
  }
}
