package org.intergrid.protocol.hosting;

import java.util.List;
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

  /** Keeps the policies that override a callback. They are told in this order. */
  public Observers(List<Policy<?>> policies) {
    listening = policies.stream().filter(policy -> LISTENS.get(policy.getClass())).toList();
  }

  /** If so, there is no need to describe any work. */
  public boolean isEmpty() {
    return listening.isEmpty();
  }

  public void onStart(Work work) {
    listening.forEach(policy -> policy.onStart(work));
  }

  public void onEnd(EndedWork ended) {
    listening.forEach(policy -> policy.onEnd(ended));
  }
}
