package org.intergrid.sim.scenario.keys;

import static org.intergrid.sim.scenario.values.TextKind.TEXT;

import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.KeySet;

/**
 * The keys that name a policy. Each policy declares its own parameters, which stand beside them.
 */
public final class PolicyKeys {
  /** The value of {@code provisioning} that gives the grid nothing. No policy has this name. */
  public static final String NO_PROVISIONING = "none";

  public static final String NO_PROVISIONING_SUMMARY = "Gives the grid nothing.";

  private static final KeySet POLICY_KEYS = new KeySet("policy");

  public static final Key<String> POLICY =
      POLICY_KEYS.optional("policy", TEXT, "The policy's name.");
  public static final Key<String> DRIVER_NAME =
      POLICY_KEYS.optional("name", TEXT, "For a driver, in place of `policy`.");
  public static final KeySet DRIVER_NAME_KEYS = POLICY_KEYS.exactlyOne(POLICY, DRIVER_NAME);

  private PolicyKeys() {}
}
