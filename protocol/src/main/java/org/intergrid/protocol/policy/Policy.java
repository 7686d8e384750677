package org.intergrid.protocol.policy;

import java.util.List;
import java.util.ServiceLoader;

/**
 * A named, replaceable decision. Implementations are found through {@link ServiceLoader}, so each
 * needs a public constructor with no arguments.
 *
 * <p>Each site, gateway and DVE Manager has an instance of its own, and calls it on one thread at a
 * time. After a crash or a rollback it makes a new one, so whatever a policy learns belongs in its
 * {@link Memory}, and not in a field. A policy reads no clock and draws no unseeded randomness.
 *
 * @param <P> the kind of policy
 */
public interface Policy<P> {
  /** What a scenario calls it. */
  String name();

  /** One sentence for {@code intergrid policies}. */
  String summary();

  default List<Parameter> parameters() {
    return List.of();
  }

  /**
   * This policy with the given parameters. One that has any returns a new instance, and throws
   * {@link IllegalArgumentException} for a bad value.
   */
  @SuppressWarnings("unchecked")
  default P with(Parameters values) {
    return (P) this;
  }

  /**
   * Gives this instance its context, once, before its first decision. Keep it in a field. This
   * happens again for the instance that is made after a recovery, so the memory cannot be written
   * here.
   */
  default void attach(PolicyContext context) {}

  /** Work has begun. The context already shows it as running. */
  default void onStart(Work work) {}

  /** Work has ended or has lost its slots. The context no longer shows it as running. */
  default void onEnd(EndedWork ended) {}

  /**
   * For a policy that a program gives as an object: an instance for one component, on which {@link
   * #with} is then called. By default it is a deep copy of this one's fields. Override this if the
   * instances are to share something.
   */
  @SuppressWarnings("unchecked")
  default Policy<P> forComponent() {
    return (Policy<P>) DeepCopy.of(this);
  }
}
