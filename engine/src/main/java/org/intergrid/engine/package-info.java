/** Hosts components without Akka, on one event queue and a virtual clock. */
package org.intergrid.engine;
