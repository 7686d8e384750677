package org.intergrid.broker.catalogue;

import java.util.List;

/**
 * Where a job can go.
 *
 * @param routes the best first; when one fails, the next is tried
 * @param dropped a sentence for each route that was ruled out
 */
public record Routing(List<QueueRoute> routes, List<String> dropped) {}
