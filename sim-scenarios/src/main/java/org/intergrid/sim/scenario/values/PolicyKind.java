package org.intergrid.sim.scenario.values;

import java.util.List;
import org.intergrid.protocol.policy.AdmissionPolicy;
import org.intergrid.protocol.policy.DriverPolicy;
import org.intergrid.protocol.policy.LocalScheduler;
import org.intergrid.protocol.policy.PeerSelection;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.protocol.policy.PricingPolicy;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.policy.QueueOrder;
import org.intergrid.protocol.policy.ScalingPolicy;
import org.intergrid.protocol.policy.SiteSelection;
import org.intergrid.protocol.policy.VictimSelection;

/**
 * A decision that a scenario names a policy for.
 *
 * @param key the scenario's key
 * @param fallback the policy if none is named
 */
public record PolicyKind<P extends Policy<P>>(String key, Class<P> type, String fallback)
    implements ValueKind<NamedPolicy> {
  public static final PolicyKind<LocalScheduler> SCHEDULER =
      new PolicyKind<>("scheduler", LocalScheduler.class, LocalScheduler.DEFAULT);
  public static final PolicyKind<QueueOrder> QUEUE_ORDER =
      new PolicyKind<>("queue-order", QueueOrder.class, QueueOrder.DEFAULT);
  public static final PolicyKind<ProvisioningPolicy> PROVISIONING =
      new PolicyKind<>("provisioning", ProvisioningPolicy.class, ProvisioningPolicy.DEFAULT);
  public static final PolicyKind<VictimSelection> VICTIM_SELECTION =
      new PolicyKind<>("victim-selection", VictimSelection.class, VictimSelection.DEFAULT);
  public static final PolicyKind<AdmissionPolicy> ADMISSION =
      new PolicyKind<>("admission", AdmissionPolicy.class, AdmissionPolicy.DEFAULT);
  public static final PolicyKind<SiteSelection> SITE_SELECTION =
      new PolicyKind<>("site-selection", SiteSelection.class, SiteSelection.DEFAULT);
  public static final PolicyKind<PeerSelection> PEER_SELECTION =
      new PolicyKind<>("peer-selection", PeerSelection.class, PeerSelection.DEFAULT);
  public static final PolicyKind<PricingPolicy> PRICING =
      new PolicyKind<>("pricing", PricingPolicy.class, PricingPolicy.DEFAULT);
  public static final PolicyKind<ScalingPolicy> SCALING =
      new PolicyKind<>("scaling", ScalingPolicy.class, ScalingPolicy.DEFAULT);

  /** A driver is written like a policy, but is not in {@link #ALL}: no plug-in can add one. */
  public static final PolicyKind<DriverPolicy> DRIVER =
      new PolicyKind<>("driver", DriverPolicy.class, DriverPolicy.DEFAULT);

  public static final List<PolicyKind<?>> ALL =
      List.of(
          SCHEDULER,
          QUEUE_ORDER,
          PROVISIONING,
          VICTIM_SELECTION,
          ADMISSION,
          SITE_SELECTION,
          PEER_SELECTION,
          PRICING,
          SCALING);

  @Override
  public NamedPolicy read(Field field) {
    return new NamedPolicy(this, field);
  }

  /** The policies of this kind that are at hand, by name. */
  public List<P> among(Policies policies) {
    return policies.all(type);
  }
}
