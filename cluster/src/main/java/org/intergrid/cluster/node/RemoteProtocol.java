package org.intergrid.cluster.node;

import akka.actor.typed.ActorRef;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.intergrid.cluster.wire.Chunk;
import org.intergrid.protocol.Wire;
import org.jspecify.annotations.Nullable;

/**
 * The commands that one actor takes from other nodes, by the protobuf type that carries each.
 * Generated classes cannot join a sealed interface, so a record wraps each, and this table lets the
 * {@link WireSerializer} wrap it again on arrival.
 *
 * @param <R> the actor's remote commands
 */
public final class RemoteProtocol<R extends RemoteCommand> {
  private final Map<Class<?>, Function<Message, @Nullable R>> wrappers;

  public RemoteProtocol() {
    this(Map.of());
  }

  private RemoteProtocol(Map<Class<?>, Function<Message, @Nullable R>> wrappers) {
    this.wrappers = wrappers;
  }

  /** Adds the command that a type of body stands for. The wrapper may decline a body with null. */
  public <M extends Message> RemoteProtocol<R> with(
      Class<M> type, Function<M, @Nullable R> wrapper) {
    Map<Class<?>, Function<Message, @Nullable R>> more = new HashMap<>(wrappers);
    more.put(type, body -> wrapper.apply(type.cast(body)));
    return new RemoteProtocol<>(more);
  }

  /** Returns null if the body is not this actor's. A chunk goes where its whole message would. */
  public @Nullable R commandFor(Message body) {
    if (body instanceof Chunk chunk && !takes(chunk.getType())) {
      return null;
    }
    Function<Message, @Nullable R> wrapper = wrappers.get(body.getClass());
    return wrapper == null ? null : wrapper.apply(body);
  }

  private boolean takes(String wireType) {
    return wrappers.containsKey(Wire.parse(wireType, ByteString.EMPTY).getClass());
  }

  /** Sends a command of any size: as it is if it fits a frame, and otherwise in {@link Chunks}. */
  public void send(R command, ActorRef<? super R> receiver) {
    Chunks.send(
        command.body(),
        part ->
            receiver.tell(
                part instanceof Chunk ? Objects.requireNonNull(commandFor(part)) : command));
  }
}
