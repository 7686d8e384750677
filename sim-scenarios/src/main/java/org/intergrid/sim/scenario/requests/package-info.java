/** Reading requests for DVEs, and what is expected of them. */
package org.intergrid.sim.scenario.requests;
