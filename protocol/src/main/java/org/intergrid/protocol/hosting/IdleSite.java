package org.intergrid.protocol.hosting;

import com.google.protobuf.Message;
import java.util.List;
import org.intergrid.protocol.Address;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.Draws;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.PolicyContext.ComponentKind;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.policy.WaitingWork;
import org.intergrid.protocol.policy.Work;
import org.intergrid.protocol.wire.SiteConfig;

/** A site with no work and no past, for asking its provisioning policy something before a run. */
public final class IdleSite implements ComponentView {
  private final SiteConfig config;

  private IdleSite(SiteConfig config) {
    this.config = config;
  }

  /**
   * An instance of the site's provisioning policy. Whatever it remembers is thrown away with it.
   */
  public static ProvisioningPolicy provisioning(Policies policies, SiteConfig config) {
    PolicyBook book = new PolicyBook(List::of);
    PolicyHost host = new PolicyHost(policies, book);
    host.begin(
        new Context() {
          @Override
          public long nowMs() {
            return 0;
          }

          @Override
          public void record(Message event) {
            book.apply(event, 0);
          }

          @Override
          public void send(Address to, Message message) {
            throw new IllegalStateException("a policy sends nothing");
          }

          @Override
          public double random(String purpose, String key) {
            return Draws.uniform(Draws.mix(Draws.mix(0, purpose), key));
          }
        });
    return host.create(
        ProvisioningPolicy.class,
        config.getProvisioning(),
        ProvisioningPolicy.DEFAULT,
        new IdleSite(config));
  }

  @Override
  public ComponentKind component() {
    return ComponentKind.SITE;
  }

  @Override
  public String name() {
    return config.getName();
  }

  @Override
  public int slots() {
    return config.getSlots();
  }

  @Override
  public List<Work> running() {
    return List.of();
  }

  @Override
  public List<WaitingWork> waiting() {
    return List.of();
  }
}
