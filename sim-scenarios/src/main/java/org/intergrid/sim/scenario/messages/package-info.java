/** The manual's words for messages, and what each message is about. */
package org.intergrid.sim.scenario.messages;
