package org.intergrid.server.client;

import org.intergrid.broker.wire.BrokerError;

/** A failure of one of the Resource Broker's kinds. Its message begins with the kind. */
public final class BrokerException extends RuntimeException {
  /** A problem document's type is this and the kind. */
  public static final String TYPE_PREFIX = "urn:intergrid:broker:";

  private static final long serialVersionUID = 1;

  private final BrokerError kind;

  BrokerException(BrokerError kind, String message, Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public BrokerError kind() {
    return kind;
  }
}
