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
import org.intergrid.sim.results.Figures;
import org.jspecify.annotations.Nullable;

/** Keeps each component's journal, and restarts components from its bytes at random. */
final class Restarts implements EventSink {
  private final Model model;
  private final SeededChoices choices;
  private final Map<Address, KeptEvents> journals = new HashMap<>();
  private @Nullable Address changed;
  private long count;

  private record JournalEntry(long atMs, Message event) {}

  private static final class KeptEvents {
    @Nullable Message snapshot;
    final List<JournalEntry> sinceSnapshot = new ArrayList<>();

    /** Many events are never replayed and some often, so each is serialised at its first replay. */
    int serialised;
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
    journal(source).sinceSnapshot.add(new JournalEntry(atMs, event));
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
      journal.snapshot = throughBytes(live.snapshot());
      journal.sinceSnapshot.clear();
      journal.serialised = 0;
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
      component.restore(journal.snapshot);
    }
    List<JournalEntry> entries = journal.sinceSnapshot;
    entries
        .subList(journal.serialised, entries.size())
        .replaceAll(entry -> new JournalEntry(entry.atMs, throughBytes(entry.event)));
    journal.serialised = entries.size();
    entries.forEach(entry -> component.apply(entry.event, entry.atMs));
    return component;
  }

  private static Message throughBytes(Message message) {
    return Wire.unpack(Wire.pack(message));
  }
}
