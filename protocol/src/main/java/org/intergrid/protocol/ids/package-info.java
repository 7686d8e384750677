/**
 * The ids that components build from parts. Messages and events carry them as text, and each type
 * here owns the form of that text. A type wraps any text, because a peer may send a malformed id.
 *
 * <p>Components key their tables by the text as it arrives, so that a look-up allocates nothing.
 * They use these types wherever an id is built or taken apart.
 */
package org.intergrid.protocol.ids;
