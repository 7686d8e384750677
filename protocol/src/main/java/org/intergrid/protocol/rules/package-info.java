/** Rules about the contents of messages that sender and receiver must apply alike. */
package org.intergrid.protocol.rules;
