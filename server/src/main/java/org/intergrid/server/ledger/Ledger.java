package org.intergrid.server.ledger;

import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Answering;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.ForwardingContext;
import org.intergrid.protocol.Recoverable;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.wire.DestroyDve;
import org.intergrid.protocol.wire.DvePhase;
import org.intergrid.protocol.wire.DveUpdate;
import org.intergrid.protocol.wire.ExtendDve;
import org.intergrid.protocol.wire.FaultOccurred;
import org.intergrid.protocol.wire.ResizeDve;
import org.intergrid.protocol.wire.SubmitDve;
import org.intergrid.server.wire.ChangeDve;
import org.intergrid.server.wire.CreateDve;
import org.intergrid.server.wire.DveChangeAsked;
import org.intergrid.server.wire.DveChanged;
import org.intergrid.server.wire.DveList;
import org.intergrid.server.wire.DveNamed;
import org.intergrid.server.wire.DveRecord;
import org.intergrid.server.wire.FindDve;
import org.intergrid.server.wire.LedgerSnapshot;
import org.intergrid.server.wire.ListDves;
import org.jspecify.annotations.Nullable;

/**
 * A DVE Manager that also remembers whose each DVE is and how it ended. It wraps the manager and
 * shares its journal rows, so a DVE and the record that stops a second one are written together.
 */
public final class Ledger implements Component, Answering, Recoverable {
  /** How many ended DVEs a grid remembers, and so how long an idempotency key lasts. */
  public static final int ENDED_KEPT = 10_000;

  public static final int MOST_LIVE = 50_000;

  /** For all but admins, so that one user cannot fill a grid's ledger. */
  public static final int MOST_LIVE_OF_A_USER = 10_000;

  /** The client that the manager keeps informed. */
  private static final Address SELF = Address.client("");

  private final Component manager;
  private final DveBook book;

  public Ledger(String grid, Component manager, int endedKept) {
    this.manager = manager;
    this.book = new DveBook(grid, endedKept);
  }

  /** Sorts DVEs newest first. Digits of one length sort as their numbers do. */
  public static String sortKey(DveRecord dve) {
    return (Long.MAX_VALUE - dve.getSubmitMs()) + dve.getId();
  }

  @Override
  public void onMessage(Address from, Message message, Context context) {
    Context watched = new Watched(context);
    if (message instanceof CreateDve create) {
      context.send(from, create(create, watched));
    } else if (message instanceof ChangeDve change) {
      boolean keyTaken = isKeyTaken(change);
      if (!keyTaken) {
        change(change, watched);
      }
      context.send(from, find(change.getId()).toBuilder().setKeyTaken(keyTaken).build());
    } else {
      // The manager sends the workload no updates, so the ledger poses as these DVEs' client.
      boolean fed = message instanceof SubmitDve && from.equals(Address.WORKLOAD);
      manager.onMessage(fed ? SELF : from, withFreshIds(message), watched);
    }
  }

  /**
   * A loan to an ended DVE may still be open, so a new DVE with the same id numbers its demands
   * from where that one stopped.
   */
  private Message withFreshIds(Message message) {
    if (message instanceof SubmitDve submission && submission.getHomeSite().isEmpty()) {
      DveRecord earlier = book.find(submission.getId());
      if (earlier != null) {
        return submission.toBuilder().setEarlierDemands(earlier.getNextDemand()).build();
      }
    }
    return message;
  }

  /** Whether another change of the DVE was made under the same idempotency key. */
  private boolean isKeyTaken(ChangeDve change) {
    DveRecord dve = book.find(change.getId());
    return dve != null
        && !change.getIdempotencyKey().isEmpty()
        && !dve.getChangeKeysList().contains(change.getKey())
        && dve.getChangeKeysList().stream()
            .map(key -> key.split(" ", 3))
            .anyMatch(words -> words.length == 3 && words[2].equals(change.getIdempotencyKey()));
  }

  private DveList create(CreateDve create, Context context) {
    String id = create.getDve().getId();
    if (book.find(id) == null && book.live() < MOST_LIVE) {
      if (create.hasMostOfOwner()
          && book.liveOf(create.getDve().getSpec().getUser()) >= create.getMostOfOwner()) {
        return DveList.newBuilder().setOwnerFull(true).build();
      }
      manager.onMessage(SELF, create.getDve(), context);
      context.record(
          DveNamed.newBuilder()
              .setId(id)
              .setName(create.getName())
              .setFingerprint(create.getFingerprint())
              .build());
    }
    return find(id);
  }

  private void change(ChangeDve change, Context context) {
    String id = change.getId();
    DveRecord dve = book.find(id);
    if (dve == null
        || dve.getLatest().getPhase() == DvePhase.ENDED
        || dve.getChangeKeysList().contains(change.getKey())) {
      return;
    }
    context.record(DveChangeAsked.newBuilder().setId(id).setKey(change.getKey()).build());
    Message order =
        switch (change.getChangeCase()) {
          case SLOTS -> ResizeDve.newBuilder().setId(id).setSlots(change.getSlots()).build();
          case EXTEND_BY_MS ->
              ExtendDve.newBuilder().setId(id).setByMs(change.getExtendByMs()).build();
          case DESTROY -> DestroyDve.newBuilder().setId(id).build();
          case CHANGE_NOT_SET -> throw new IllegalArgumentException("a change of nothing");
        };
    manager.onMessage(SELF, order, context);
  }

  private DveList find(String id) {
    DveRecord dve = book.find(id);
    return dve == null ? DveList.getDefaultInstance() : DveList.newBuilder().addDves(dve).build();
  }

  @Override
  public Message answer(Message question, long nowMs) {
    if (question instanceof FindDve find) {
      return find(find.getId());
    } else if (question instanceof ListDves list) {
      return book.list(list);
    }
    throw new IllegalArgumentException("the ledger cannot answer " + Wire.typeOf(question));
  }

  @Override
  public void onWake(Context context) {
    manager.onWake(new Watched(context));
  }

  @Override
  public void diagnose(Throwable thrown, @Nullable Message input, FaultOccurred.Builder fault) {
    ((Recoverable) manager).diagnose(thrown, input, fault);
  }

  @Override
  public void contain(List<FaultOccurred> faults, Context context, Runnable decision) {
    ((Recoverable) manager).contain(faults, new Watched(context), decision);
  }

  @Override
  public void apply(Message event, long atMs) {
    if (!book.apply(event, atMs)) {
      manager.apply(event, atMs);
    }
  }

  @Override
  public long nextWakeMs() {
    return manager.nextWakeMs();
  }

  @Override
  public boolean busy() {
    return manager.busy();
  }

  @Override
  public Message snapshot() {
    return book.snapshot().setManager(Wire.pack(manager.snapshot())).build();
  }

  @Override
  public void restore(Message snapshot) {
    LedgerSnapshot both = (LedgerSnapshot) snapshot;
    book.restore(both);
    manager.restore(Wire.unpack(both.getManager()));
  }

  /** Records what the manager tells its clients. */
  private final class Watched extends ForwardingContext {

    Watched(Context host) {
      super(host);
    }

    @Override
    public void send(Address to, Message message) {
      if (message instanceof DveUpdate update) {
        DveRecord dve = book.find(update.getId());
        if (dve != null && !dve.getLatest().equals(update)) {
          host.record(DveChanged.newBuilder().setOwner(dve.getOwner()).setUpdate(update).build());
        }
      }
      if (!to.equals(SELF)) {
        host.send(to, message);
      }
    }
  }
}
