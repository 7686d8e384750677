import org.intergrid.protocol.policy.PeerBalance;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.QueueOrder;
import org.intergrid.protocol.policy.WaitingWork;

/**
 * Lends most to those who have lent to us. A peer that has given more than it has taken goes even
 * before the grid's own requests, and one that has taken more goes after them.
 */
public final class ReturnFavours implements QueueOrder {
  private PolicyContext context;

  @Override
  public String name() {
    return "return-favours";
  }

  @Override
  public String summary() {
    return "First the peer whose trade with this grid has been the most generous.";
  }

  @Override
  public void attach(PolicyContext context) {
    this.context = context;
  }

  @Override
  public boolean ordersSites() {
    return false;
  }

  @Override
  public double rank(WaitingWork work) {
    PeerBalance balance = context.balance(work.via());
    return (balance.lentSlotMs() + 1.0) / (balance.borrowedSlotMs() + 1.0);
  }
}
