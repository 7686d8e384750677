/**
 * A grid's broker, which runs jobs on top of DVEs. It has two roles. As a job's home it keeps the
 * registry and chooses a broker for each attempt ({@code MetaBroker}). As the chosen broker it
 * matches queues and asks its grid's DVE Manager for a DVE ({@code ResourceBroker}).
 *
 * <p>Start at {@link org.intergrid.broker.Broker}, which passes each message to one of the two.
 * {@code JobLifeCycle} lists a job's states.
 *
 * <p>The broker is a state machine with no Akka in it. Its actor is {@code
 * org.intergrid.cluster.live.LiveEntity} under {@code serve}, where one actor for each broker takes
 * each message, and {@code org.intergrid.cluster.stepped.ComponentEntity} under {@code run
 * --nodes}, where the actor journals what a working copy decides.
 */
package org.intergrid.broker;
