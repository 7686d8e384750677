package org.intergrid.engine.faults;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.Recoverable;
import org.intergrid.protocol.Wire;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.FaultOccurred;
import org.intergrid.protocol.wire.FaultReport;
import org.intergrid.protocol.wire.FaultStandingChanged;
import org.intergrid.protocol.wire.MessageSetAside;
import org.intergrid.protocol.wire.MessageTakenUp;
import org.intergrid.protocol.wire.RetryAfterFaults;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a component going whatever its decisions throw. It stands inside the links, so a message is
 * acknowledged in the same journal write that says what became of it.
 *
 * <p>A decision that throws is undone. A {@link Recoverable} component then ends what was at fault
 * and decides again. If that fails too:
 *
 * <ul>
 *   <li>A request is refused, with the cause.
 *   <li>Any other message is set aside in the state. Later ones about other things overtake it.
 *   <li>A wake stalls the component, which refuses requests for as long as its timers fail.
 * </ul>
 *
 * <p>The last two are tried again with back-off, and at once on {@link RetryAfterFaults}. Each
 * fault is an event, and is reported to {@link Address#FAULT_LOG}.
 */
public final class FaultGuard implements Component {
  private static final int MOST_TRIES = 8;
  private static final int MOST_TRIES_WITH_ONE_FAULT = 3;
  private static final int MOST_SET_ASIDE = 1000;
  private static final int MOST_DOUBLINGS = 9;

  private final Address address;
  private final UndoableComponent guarded;
  private final BiConsumer<FaultOccurred, Throwable> log;
  private final FaultBook book = new FaultBook();

  /** The faults of the message or wake that is being taken. It is empty between them. */
  private final List<FaultOccurred> fresh = new ArrayList<>();

  /**
   * Guards a component.
   *
   * @param blank gives a new instance with no state, at each call
   * @param log is shown each fault with what was thrown
   */
  public FaultGuard(
      Address address, Supplier<Component> blank, BiConsumer<FaultOccurred, Throwable> log) {
    this.address = address;
    this.guarded = new UndoableComponent(blank);
    this.log = log;
  }

  /** The component itself. Keep no reference, since a fault replaces it. */
  public Component component() {
    return guarded.current();
  }

  /** Whether it has had a fault since they were last cleared. */
  public boolean hasFaults() {
    return book.standing().getFaulted();
  }

  @Override
  public void onMessage(Address from, Message message, Context context) {
    if (message instanceof RetryAfterFaults) {
      decide(null, this::resume, context);
      retry(true, context);
      return;
    }
    String stall = book.standing().getStall();
    if (from.role().isComponent() && book.holdsBack(from.toString(), message, Long.MAX_VALUE)) {
      setAside(from, message, context);
    } else if (stall.isEmpty()
        || from.role() == Address.Role.CLIENT
        || !refuse(from, message, stall, context)) {
      String cause = take(from, message, context);
      // A driver repeats what it says, and a late copy could undo what it has said since.
      if (cause != null
          && !refuse(from, message, cause, context)
          && from.role() != Address.Role.DRIVER) {
        setAside(from, message, context);
      }
    }
    if (hasFaults() || !fresh.isEmpty()) {
      settle(book.standing().toBuilder(), false, context);
    }
  }

  @Override
  public void onWake(Context context) {
    if (book.retryAtMs() <= context.nowMs()) {
      retry(false, context);
      return;
    }
    String stall = wake(context);
    if (hasFaults() || !fresh.isEmpty()) {
      settle(book.standing().toBuilder().setStall(stall), false, context);
    }
  }

  private void resume(Context draft) {
    if (component() instanceof Recoverable recoverable) {
      recoverable.resume(draft);
    }
  }

  /** Returns the cause if the message could not be taken. */
  private @Nullable String take(Address from, Message message, Context context) {
    return decide(message, draft -> component().onMessage(from, message, draft), context);
  }

  /** Returns the cause of a stall, or an empty text if there is none. */
  private String wake(Context context) {
    return Objects.requireNonNullElse(decide(null, this::wakeIfDue, context), "");
  }

  private void wakeIfDue(Context draft) {
    if (component().nextWakeMs() <= draft.nowMs()) {
      component().onWake(draft);
      if (component().nextWakeMs() <= draft.nowMs()) {
        throw new IllegalStateException("it is still due after its wake");
      }
    }
  }

  private void retry(boolean asked, Context context) {
    for (MessageSetAside kept : book.setAside()) {
      Message message = Wire.unpack(kept.getMessage());
      if (!book.holdsBack(kept.getSender(), message, kept.getNumber())
          && take(Address.parse(kept.getSender()), message, context) == null) {
        context.record(MessageTakenUp.newBuilder().setNumber(kept.getNumber()).build());
      }
    }
    String stall = wake(context);
    int retries = asked ? 0 : book.standing().getRetries() + 1;
    settle(
        book.standing().toBuilder().setStall(stall).clearRetryAtMs().setRetries(retries),
        asked,
        context);
  }

  /** Returns null once the decision has taken effect, and else the cause of its last failure. */
  private @Nullable String decide(
      @Nullable Message input, Consumer<Context> decision, Context context) {
    FaultOccurred fault = attempt(input, decision, context);
    if (fault == null) {
      return null;
    }
    List<FaultOccurred> faults = new ArrayList<>(List.of(fault));
    boolean taken = false;
    if (component() instanceof Recoverable) {
      while (!taken
          && faults.size() < MOST_TRIES
          && Collections.frequency(faults, fault) < MOST_TRIES_WITH_ONE_FAULT) {
        FaultOccurred again = attempt(input, draft -> contain(faults, decision, draft), context);
        taken = again == null;
        if (again != null) {
          fault = again;
          faults.add(again);
        }
      }
      if (!taken) {
        // What was at fault is ended even so, as far as that can be done.
        attempt(input, draft -> contain(faults, nothing -> {}, draft), context);
      }
    }
    // The fault log would fail on a report of its own fault too, and so on without end.
    if (!(input instanceof FaultReport)) {
      faults.stream().distinct().forEach(fresh::add);
    }
    return taken ? null : fault.getCause();
  }

  private void contain(List<FaultOccurred> faults, Consumer<Context> decision, Context draft) {
    ((Recoverable) component()).contain(List.copyOf(faults), draft, () -> decision.accept(draft));
  }

  /** Returns null if the decision has been committed, and its fault if it has been undone. */
  private @Nullable FaultOccurred attempt(
      @Nullable Message input, Consumer<Context> decision, Context context) {
    UndoableComponent.DraftContext draft = guarded.draft(context);
    try {
      decision.accept(draft);
    } catch (Throwable thrown) {
      // Errors too: a policy's stack overflow or missing class says nothing about the JVM's health.
      FaultOccurred.Builder diagnosed = FaultOccurred.newBuilder();
      if (component() instanceof Recoverable failed) {
        failed.diagnose(thrown, input, diagnosed);
      }
      guarded.undo();
      FaultOccurred fault = FaultDescriptions.complete(diagnosed, thrown, address);
      log.accept(fault, thrown);
      return fault;
    }
    draft.commit();
    return null;
  }

  /** Returns false if the message is of a kind that cannot be refused. */
  private static boolean refuse(Address from, Message message, String cause, Context context) {
    Message refusal = FaultRefusals.of(from, message, cause, context.nowMs());
    if (refusal != null) {
      context.send(from, refusal);
    }
    return refusal != null;
  }

  private void setAside(Address from, Message message, Context context) {
    if (message instanceof FaultReport) {
      return;
    }
    if (book.setAsideCount() == MOST_SET_ASIDE) {
      String cause =
          "%s has set %d messages aside, and drops any more".formatted(address, MOST_SET_ASIDE);
      fresh.add(FaultOccurred.newBuilder().setCause(cause).setOrigin("overflow").build());
    } else {
      context.record(
          MessageSetAside.newBuilder()
              .setNumber(book.nextNumber())
              .setSender(from.toString())
              .setMessage(Wire.pack(message))
              .build());
    }
  }

  /**
   * Records the fresh faults and how the component now stands, and tells the fault log.
   *
   * @param cleared whether the earlier faults are to count as over
   */
  private void settle(FaultStandingChanged.Builder next, boolean cleared, Context context) {
    FaultStandingChanged before = book.standing();
    boolean pending = !next.getStall().isEmpty() || book.setAsideCount() > 0;
    boolean impaired =
        pending || (component() instanceof Recoverable recoverable && recoverable.isImpaired());
    boolean over = cleared || (before.getImpaired() && !impaired);
    if (!pending) {
      next.clearRetryAtMs().clearRetries();
    } else if (!next.hasRetryAtMs()) {
      next.setRetryAtMs(
          context.nowMs() + (Times.SECOND << Math.min(next.getRetries(), MOST_DOUBLINGS)));
    }
    next.setImpaired(impaired)
        .setFaulted(impaired || !fresh.isEmpty() || (before.getFaulted() && !over));
    fresh.forEach(context::record);
    if (!next.build().equals(before)) {
      context.record(next.build());
    }
    if (!fresh.isEmpty() || over || impaired != before.getImpaired()) {
      context.send(
          Address.FAULT_LOG,
          FaultReport.newBuilder()
              .setSource(address.toString())
              .setAtMs(context.nowMs())
              .setCleared(over && (!impaired || !fresh.isEmpty()))
              .addAllFaults(fresh)
              .setImpaired(impaired)
              .setSetAside(book.setAsideCount())
              .build());
    }
    fresh.clear();
  }

  @Override
  public void apply(Message event, long atMs) {
    if (!book.apply(event)) {
      guarded.apply(event, atMs);
    }
  }

  @Override
  public long nextWakeMs() {
    return book.standing().getStall().isEmpty()
        ? Math.min(component().nextWakeMs(), book.retryAtMs())
        : book.retryAtMs();
  }

  @Override
  public boolean busy() {
    return component().busy();
  }

  @Override
  public Message snapshot() {
    return book.snapshot(component().snapshot());
  }

  @Override
  public void restore(Message snapshot) {
    guarded.restore(book.restore(snapshot));
  }
}
