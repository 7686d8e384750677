/**
 * Typed reading of a scenario's YAML. A {@link org.intergrid.sim.scenario.values.KeySet} declares
 * the keys of one mapping, each key has a {@link org.intergrid.sim.scenario.values.ValueKind}, and
 * a {@link org.intergrid.sim.scenario.values.Section} gives a key's value or reports its mistake.
 */
package org.intergrid.sim.scenario.values;
