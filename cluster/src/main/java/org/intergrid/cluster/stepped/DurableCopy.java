package org.intergrid.cluster.stepped;

import java.util.function.Supplier;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.KeptSnapshot;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Wire;

/**
 * The state of a {@link ComponentEntity}: a component as the journal has it. The newest batch is
 * held unapplied, because its checkpoint may never have completed.
 */
final class DurableCopy {
  /** A copy to decide on, with the counts and the inbox of the last batch that it reflects. */
  record WorkingCopy(Component component, Batch reached) {}

  private final Supplier<Component> blank;
  private final Component component;
  private boolean hasEvents;
  private Batch applied;
  private Batch newest;

  DurableCopy(Supplier<Component> blank, KeptSnapshot snapshot) {
    this.blank = blank;
    component = blank.get();
    hasEvents = snapshot.hasComponent();
    if (hasEvents) {
      component.restore(Wire.unpack(snapshot.getComponent()));
    }
    applied = snapshot.getApplied();
    newest = snapshot.getHeld();
  }

  Batch newest() {
    return newest;
  }

  /** Takes a later batch, which proves that the one before it is final. */
  DurableCopy add(Batch batch) {
    Batches.apply(newest, component);
    hasEvents |= newest.getTypesCount() > 0;
    applied = withoutTurns(newest);
    newest = batch;
    return this;
  }

  /** The component as it stood at the last complete checkpoint. */
  WorkingCopy workingCopy(long checkpoint) {
    Component copy = blank.get();
    if (hasEvents) {
      copy.restore(component.snapshot());
    }
    if (newest.getCheckpoint() > checkpoint) {
      return new WorkingCopy(copy, applied);
    }
    Batches.apply(newest, copy);
    return new WorkingCopy(copy, withoutTurns(newest));
  }

  KeptSnapshot snapshot() {
    KeptSnapshot.Builder snapshot = KeptSnapshot.newBuilder().setApplied(applied).setHeld(newest);
    if (hasEvents) {
      snapshot.setComponent(Wire.pack(component.snapshot()));
    }
    return snapshot.build();
  }

  private static Batch withoutTurns(Batch batch) {
    return batch.toBuilder().clearTurns().clearTypes().build();
  }
}
