package org.intergrid.rma.policy;

import java.util.List;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.time.Times;

/** Nothing is published. The gateway asks for an estimate whenever it has a demand to place. */
public final class OnRequestEstimates extends IdleWindows {
  public OnRequestEstimates() {
    super(0, 30 * Times.DAY, 1);
  }

  private OnRequestEstimates(Parameters values) {
    super(0, values.durationMs("horizon"), values.share("share"));
  }

  @Override
  public String name() {
    return "on-request";
  }

  @Override
  public String summary() {
    return "Publishes only its size; the gateway asks for its idle windows for each request.";
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(new Parameter("horizon", "30d", "how far ahead an answer reaches"), SHARE);
  }

  @Override
  public ProvisioningPolicy with(Parameters values) {
    return new OnRequestEstimates(values);
  }

  @Override
  public boolean firm() {
    return false;
  }

  @Override
  public boolean onRequest() {
    return true;
  }
}
