package org.intergrid.cluster.stepped;

import com.google.protobuf.Message;
import java.util.function.Supplier;
import org.intergrid.cluster.wire.Batch;
import org.intergrid.cluster.wire.KeptSnapshot;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Wire;
import org.jspecify.annotations.Nullable;

/**
 * The state of a {@link ComponentEntity}: a component as the journal has it. The newest batch is
 * held unapplied, because its checkpoint may never have completed.
 */
final class DurableCopy {
  /** A copy to decide on, with the counts and the inbox of the last batch that it reflects. */
  record WorkingCopy(Component component, Batch reached) {}

  private final Supplier<Component> blank;

  /** The component's snapshot after the applied batch. There is none before its first event. */
  private @Nullable Message afterApplied;

  private @Nullable Message afterNewest;
  private Batch applied;
  private Batch newest;

  DurableCopy(Supplier<Component> blank, KeptSnapshot snapshot) {
    this.blank = blank;
    afterApplied = snapshot.hasComponent() ? Wire.unpack(snapshot.getComponent()) : null;
    applied = snapshot.getApplied();
    newest = snapshot.getHeld();
  }

  Batch newest() {
    return newest;
  }

  /** Takes a later batch, which proves that the one before it is final. */
  DurableCopy add(Batch batch) {
    if (newest.getTypesCount() > 0) {
      afterApplied = afterNewest == null ? withNewest().snapshot() : afterNewest;
    }
    afterNewest = null;
    applied = withoutTurns(newest);
    newest = batch;
    return this;
  }

  /**
   * Notes the state that the newest batch's events lead to, which the working copy has reached
   * already. They are then applied a second time only in a recovery.
   */
  void expect(@Nullable Message state) {
    afterNewest = state;
  }

  /** The component as it stood at the last complete checkpoint. */
  WorkingCopy workingCopy(long checkpoint) {
    return newest.getCheckpoint() > checkpoint
        ? new WorkingCopy(withoutNewest(), applied)
        : new WorkingCopy(withNewest(), withoutTurns(newest));
  }

  private Component withoutNewest() {
    Component copy = blank.get();
    if (afterApplied != null) {
      copy.restore(afterApplied);
    }
    return copy;
  }

  private Component withNewest() {
    Component copy = withoutNewest();
    Batches.apply(newest, copy);
    return copy;
  }

  KeptSnapshot snapshot() {
    KeptSnapshot.Builder snapshot = KeptSnapshot.newBuilder().setApplied(applied).setHeld(newest);
    if (afterApplied != null) {
      snapshot.setComponent(Wire.pack(afterApplied));
    }
    return snapshot.build();
  }

  private static Batch withoutTurns(Batch batch) {
    return batch.toBuilder().clearTurns().clearDeflatedTurns().clearTypes().build();
  }
}
