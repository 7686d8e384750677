/**
 * The actors of {@code serve}, on the wall clock. Each IGG, RMA and DVE Manager is one {@link
 * org.intergrid.cluster.live.LiveEntity}, which takes each of its messages and journals a decision
 * before anything leaves.
 *
 * <p>The entity type is {@code live}. The entity id is {@code gateway:GRID} for an IGG, {@code
 * site:GRID/SITE} for an RMA and {@code manager:GRID} for a DVE Manager, and the persistence id is
 * that after {@code live|}.
 *
 * <p>{@code LiveEntity.create} makes the behaviour, around the component that the {@link
 * org.intergrid.cluster.live.LiveModel} gives it. {@link org.intergrid.cluster.live.MessageRouter}
 * starts the sharding, which keeps a grid's entities in one shard. Code outside this module reaches
 * them through {@link org.intergrid.cluster.live.LiveHost}.
 */
package org.intergrid.cluster.live;
