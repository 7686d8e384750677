/**
 * Runs components in a test, with no scenario, file or thread. Start with {@link
 * org.intergrid.engine.testkit.ComponentTestKit}.
 */
package org.intergrid.engine.testkit;
