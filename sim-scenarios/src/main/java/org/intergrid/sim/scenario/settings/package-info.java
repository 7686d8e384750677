/** Changing a scenario's YAML before it is read, for {@code --set} and for alternatives. */
package org.intergrid.sim.scenario.settings;
