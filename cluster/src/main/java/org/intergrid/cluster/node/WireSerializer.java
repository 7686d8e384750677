package org.intergrid.cluster.node;

import akka.serialization.SerializerWithStringManifest;
import com.google.protobuf.Message;
import com.google.protobuf.UnsafeByteOperations;
import java.io.NotSerializableException;
import java.util.List;
import org.intergrid.protocol.Wire;

/**
 * Lets Akka send and journal InterGrid's protobuf messages, and no others. A {@link RemoteCommand}
 * is written as its body alone, so the bytes do not depend on what the commands are called.
 *
 * <p>Each kind of node binds a subclass that names its actors' protocols. A body that one of them
 * takes is read as that command. Events and snapshots belong to none, and are read as they are.
 */
public class WireSerializer extends SerializerWithStringManifest {
  // Journals hold this number, so it can never change.
  private static final int IDENTIFIER = 7771;

  private final List<RemoteProtocol<?>> protocols;

  /** For a node whose actors take no commands from other nodes. */
  public WireSerializer() {
    protocols = List.of();
  }

  /** The first protocol that takes a body decides which command it is. */
  protected WireSerializer(List<RemoteProtocol<?>> protocols) {
    this.protocols = protocols;
  }

  @Override
  public final int identifier() {
    return IDENTIFIER;
  }

  @Override
  public final String manifest(Object message) {
    return Wire.typeOf(bodyOf(message));
  }

  @Override
  public final byte[] toBinary(Object message) {
    return bodyOf(message).toByteArray();
  }

  private static Message bodyOf(Object message) {
    return message instanceof RemoteCommand command ? command.body() : (Message) message;
  }

  @Override
  public final Object fromBinary(byte[] bytes, String manifest) throws NotSerializableException {
    try {
      Message body = Wire.parse(manifest, UnsafeByteOperations.unsafeWrap(bytes));
      for (RemoteProtocol<?> protocol : protocols) {
        RemoteCommand command = protocol.commandFor(body);
        if (command != null) {
          return command;
        }
      }
      return body;
    } catch (IllegalArgumentException e) {
      throw new NotSerializableException(e.getMessage());
    }
  }
}
