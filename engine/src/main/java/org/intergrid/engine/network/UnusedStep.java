package org.intergrid.engine.network;

import java.util.List;
import org.intergrid.protocol.Address;

/**
 * A step that took no transmission.
 *
 * @param nearMiss the sender and receiver of the first one that it would have taken but for its
 *     parties, or empty
 */
public record UnusedStep(MessageStep step, List<Address> nearMiss) {}
