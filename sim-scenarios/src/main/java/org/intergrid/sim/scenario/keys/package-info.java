/**
 * Every key of a scenario, declared once: its name, its kind of value with any bounds or choices,
 * its default and its meaning. Start at {@link org.intergrid.sim.scenario.keys.TopLevelKeys}.
 *
 * <p>The readers, the check for unknown keys, the JSON Schema and the manual's tables all follow
 * these declarations; {@code GeneratedFilesTest} writes the last two. Every run loads this package,
 * so it uses no lambdas and names no class of the broker.
 */
package org.intergrid.sim.scenario.keys;
