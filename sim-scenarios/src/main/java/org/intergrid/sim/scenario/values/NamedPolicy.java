package org.intergrid.sim.scenario.values;

/** A policy as a scenario writes it, before its name and parameters are checked. */
public record NamedPolicy(PolicyKind<?> kind, Field field) {}
