package org.intergrid.gateway.queries;

import com.google.protobuf.Message;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Map;
import java.util.TreeMap;
import org.intergrid.protocol.time.Times;
import org.intergrid.protocol.wire.Assertion;
import org.intergrid.protocol.wire.GatewaySnapshot;
import org.intergrid.protocol.wire.MessageHeld;
import org.intergrid.protocol.wire.MessageResumed;
import org.intergrid.protocol.wire.QueriesState;
import org.intergrid.protocol.wire.SiteQueried;
import org.jspecify.annotations.Nullable;

/** The sites that must be asked, the queries that are out, and the messages that await answers. */
public final class QueryBook {
  /** The latest assertion of each site that publishes nothing, by name. */
  private final Map<String, Assertion> sites = new TreeMap<>();

  private final Map<String, SiteQueried> open = new TreeMap<>();
  private final Deque<MessageHeld> held = new ArrayDeque<>();
  private long lastQuery;

  Collection<Assertion> sites() {
    return sites.values();
  }

  /** Whether some site that must be asked has no query out. */
  boolean hasUnqueried() {
    return open.size() < sites.size();
  }

  @Nullable SiteQueried openQuery(String site) {
    return open.get(site);
  }

  long lastQuery() {
    return lastQuery;
  }

  @Nullable MessageHeld oldestHeld() {
    return held.peek();
  }

  public boolean holdsNothing() {
    return held.isEmpty();
  }

  public long nextWakeMs() {
    MessageHeld oldest = held.peek();
    return oldest == null ? Times.NEVER : oldest.getDueMs();
  }

  /** Takes note of an assertion. It is the inventory's event too. */
  public void register(Assertion assertion) {
    String site = assertion.getSite();
    if (assertion.hasOnRequest() && assertion.getCapacity() > 0) {
      sites.put(site, assertion);
      SiteQueried query = open.get(site);
      if (query != null && query.getQuery().getNumber() <= assertion.getOnRequest().getAnswered()) {
        open.remove(site);
      }
    } else if (sites.remove(site) != null) {
      open.remove(site);
    }
  }

  /** Returns whether the event was about a query or a held message. */
  public boolean apply(Message event) {
    if (event instanceof SiteQueried queried) {
      open.put(queried.getSite(), queried);
      lastQuery = queried.getQuery().getNumber();
    } else if (event instanceof MessageHeld message) {
      held.add(message);
    } else if (event instanceof MessageResumed) {
      held.remove();
    } else {
      return false;
    }
    return true;
  }

  public void snapshot(GatewaySnapshot.Builder snapshot) {
    if (lastQuery > 0) {
      snapshot.setQueries(
          QueriesState.newBuilder()
              .addAllOpen(open.values())
              .addAllHeld(held)
              .setLastQuery(lastQuery));
    }
  }

  public void restore(GatewaySnapshot snapshot) {
    snapshot.getAssertionsList().forEach(registered -> register(registered.getAssertion()));
    QueriesState state = snapshot.getQueries();
    state.getOpenList().forEach(query -> open.put(query.getSite(), query));
    held.addAll(state.getHeldList());
    lastQuery = state.getLastQuery();
  }
}
