/**
 * The ids that components build from parts. Messages and events carry them as text, and each type
 * here owns the form of that text. A type wraps any text, because a peer may send a malformed id.
 */
package org.intergrid.protocol.ids;
