package org.intergrid.protocol.hosting;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.protocol.policy.Memory;
import org.intergrid.protocol.policy.PeerBalance;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.PolicyContext.ComponentKind;
import org.intergrid.protocol.policy.RecentUsage;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.wire.MemoryWritten;
import org.intergrid.protocol.wire.UsageTracked;
import org.jspecify.annotations.Nullable;

/** The context of one instance of a policy. */
final class AttachedContext implements PolicyContext {
  /** Each half-life is a book that every start and end must update. */
  private static final int MAX_HALF_LIVES = 16;

  private final String kindAndName;
  private final String name;
  private final ComponentView view;
  private final PolicyBook book;
  private final Supplier<Context> decision;
  private final Map<Long, RecentUsage> usage = new TreeMap<>();
  private @Nullable Memory memory;
  private boolean attached;

  private AttachedContext(
      Class<?> kind, String name, ComponentView view, PolicyBook book, Supplier<Context> decision) {
    this.kindAndName = kind.getSimpleName() + "/" + name;
    this.name = name;
    this.view = view;
    this.book = book;
    this.decision = decision;
  }

  static void attach(
      Class<?> kind,
      Policy<?> policy,
      ComponentView view,
      PolicyBook book,
      Supplier<Context> decision) {
    AttachedContext context = new AttachedContext(kind, policy.name(), view, book, decision);
    policy.attach(context);
    context.attached = true;
  }

  @Override
  public ComponentKind component() {
    return view.component();
  }

  @Override
  public String name() {
    return view.name();
  }

  @Override
  public String grid() {
    return component() == ComponentKind.SITE ? Address.gridOf(name()) : name();
  }

  @Override
  public long nowMs() {
    return decision.get().nowMs();
  }

  @Override
  public int slots() {
    return view.slots();
  }

  @Override
  public List<Work> running() {
    return view.running().stream()
        .sorted(Comparator.comparingLong(Work::startMs).thenComparing(Work::id))
        .toList();
  }

  @Override
  public List<WaitingWork> waiting() {
    return view.waiting();
  }

  @Override
  public RecentUsage usage(long halfLifeMs) {
    return usage.computeIfAbsent(halfLifeMs, this::track);
  }

  private RecentUsage track(long halfLifeMs) {
    if (attached) {
      throw mistake("asked for usage that nobody has counted; ask for each half-life in attach()");
    } else if (halfLifeMs <= 0) {
      throw mistake("asked for usage with a half-life that is not positive");
    }
    if (book.usage(halfLifeMs) == null) {
      if (book.halfLives() == MAX_HALF_LIVES) {
        throw mistake("asked for usage with a half-life too many; the most is " + MAX_HALF_LIVES);
      }
      decision.get().record(UsageTracked.newBuilder().setHalfLifeMs(halfLifeMs).build());
    }
    return Objects.requireNonNull(book.usage(halfLifeMs)).view(grid(), this::nowMs);
  }

  @Override
  public List<PeerBalance> balances() {
    return view.balances();
  }

  @Override
  public PeerBalance balance(String peer) {
    return view.balance(peer);
  }

  @Override
  public Memory memory() {
    if (memory == null) {
      memory =
          new JournalledMemory(kindAndName, book.memory(kindAndName), this::write, this::mistake);
    }
    return memory;
  }

  private void write(MemoryWritten written) {
    if (!attached) {
      throw mistake("wrote to its memory in attach(), which a recovery would repeat");
    }
    decision.get().record(written);
  }

  @Override
  public double random(String key) {
    return decision.get().random(kindAndName, key);
  }

  private CouldNotFinish mistake(String what) {
    return new CouldNotFinish("the policy '%s' of %s %s".formatted(name, view.name(), what));
  }
}
