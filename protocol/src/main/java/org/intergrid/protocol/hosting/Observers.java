package org.intergrid.protocol.hosting;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.intergrid.protocol.policy.EndedWork;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.protocol.policy.Work;

/** Those of a component's policies that want to hear of starts and ends. */
public final class Observers {
  private static final ClassValue<Boolean> LISTENS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return type.getMethod("onStart", Work.class).getDeclaringClass() != Policy.class
                || type.getMethod("onEnd", EndedWork.class).getDeclaringClass() != Policy.class;
          } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(type + " is not a policy", e);
          }
        }
      };

  private final List<Policy<?>> listening;
  private final boolean empty;
  private final PolicySuspects suspects;

  /** Keeps the policies that override a callback. They are told in this order. */
  public Observers(List<Policy<?>> policies, PolicySuspects suspects) {
    this.suspects = suspects;
    listening = policies.stream().filter(policy -> LISTENS.get(policy.getClass())).toList();
    empty = listening.isEmpty();
  }

  /** If so, there is no need to describe any work. */
  public boolean isEmpty() {
    return empty;
  }

  public void onStart(Work work) {
    tell(policy -> policy.onStart(work));
  }

  public void onEnd(EndedWork ended) {
    tell(policy -> policy.onEnd(ended));
  }

  /** The same, but for the policies with these names. */
  public Observers without(Set<String> names) {
    return empty || names.isEmpty()
        ? this
        : new Observers(
            listening.stream().filter(policy -> !names.contains(policy.name())).toList(), suspects);
  }

  private void tell(Consumer<Policy<?>> call) {
    for (Policy<?> policy : listening) {
      try {
        call.accept(policy);
      } catch (Throwable thrown) {
        suspects.failed(policy, null);
        throw thrown;
      }
    }
  }
}
