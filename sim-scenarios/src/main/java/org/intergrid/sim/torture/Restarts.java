package org.intergrid.sim.torture;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.engine.Engine;
import org.intergrid.engine.EventSink;
import org.intergrid.engine.Model;
import org.intergrid.engine.RecoveryCheck;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.Packed;
import org.intergrid.sim.results.Figures;
import org.jspecify.annotations.Nullable;

/** Keeps each component's journal as bytes, and restarts components from it at random. */
final class Restarts implements EventSink {
  private final Model model;
  private final SeededChoices choices;
  private final Map<Address, KeptEvents> journals = new HashMap<>();
  private @Nullable Address changed;
  private long count;

  private record JournalEntry(long atMs, Packed event) {}

  private static final class KeptEvents {
    @Nullable Packed snapshot;
    final List<JournalEntry> sinceSnapshot = new ArrayList<>();
  }

  Restarts(Model model) {
    this.model = model;
    choices = new SeededChoices(model.seed(), "restarts");
  }

  long count() {
    return count;
  }

  @Override
  public void accept(long atMs, Address source, Message event) {
    journal(source).sinceSnapshot.add(new JournalEntry(atMs, Wire.pack(event)));
    changed = source;
  }

  private KeptEvents journal(Address address) {
    return journals.computeIfAbsent(address, unused -> new KeptEvents());
  }

  /** Perhaps takes a snapshot of the component that has just acted, or restarts it, or both. */
  void afterStep(Engine engine) {
    Address address = changed;
    changed = null;
    if (address == null || !choices.chance(10)) {
      return;
    }
    KeptEvents journal = journal(address);
    Component live = engine.component(address);
    if (choices.chance(40)) {
      journal.snapshot = Wire.pack(live.snapshot());
      journal.sinceSnapshot.clear();
    }
    if (choices.chance(60)) {
      Component recovered = recover(address, journal);
      String difference = RecoveryCheck.difference(live, recovered);
      if (difference != null) {
        throw new TrialFailure(
            "restarted at "
                + Figures.duration(engine.nowMs())
                + ", "
                + address
                + " has another "
                + difference);
      }
      engine.replace(address, recovered);
      count++;
    }
  }

  private Component recover(Address address, KeptEvents journal) {
    Component component = model.create(address);
    if (journal.snapshot != null) {
      component.restore(Wire.unpack(journal.snapshot));
    }
    journal.sinceSnapshot.forEach(entry -> component.apply(Wire.unpack(entry.event), entry.atMs));
    return component;
  }
}
