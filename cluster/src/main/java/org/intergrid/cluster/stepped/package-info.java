/**
 * The actors of {@code run --nodes}, on a virtual clock that advances in steps. Each IGG, RMA and
 * DVE Manager is one {@link org.intergrid.cluster.stepped.ComponentEntity}, but its node's {@link
 * org.intergrid.cluster.stepped.Stepper} runs a working copy of it, and the entity journals what
 * the copy did. For one actor that takes each message, see {@link org.intergrid.cluster.live}.
 *
 * <p>The entity type is {@code component}, and the entity id is the component's rank: its place in
 * the run's sorted addresses. The persistence id is {@code run/ID/} and then {@code gateway:GRID}
 * for an IGG, {@code site:GRID/SITE} for an RMA or {@code manager:GRID} for a DVE Manager. {@code
 * ComponentEntity.create} makes the behaviour, and {@link
 * org.intergrid.cluster.stepped.SteppedNode} starts the sharding.
 *
 * <p>A <i>turn</i> is one component's handling of one instant. In a <i>step</i>, a stepper
 * <i>settles</i> the turns that the {@link org.intergrid.cluster.stepped.StepCoordinator} grants,
 * and sends each other node one <i>parcel</i> of messages. It then takes <i>tentative</i> turns,
 * which it can undo, to find how long it will stay quiet. At a <i>checkpoint</i>, each entity
 * journals one <i>batch</i> of turns. An <i>epoch</i> is one attempt to go on from the last
 * complete checkpoint, and any failure begins another. The launcher is no member of the cluster: it
 * reads the results from the journal.
 */
package org.intergrid.cluster.stepped;
