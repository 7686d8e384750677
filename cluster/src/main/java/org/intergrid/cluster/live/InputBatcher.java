package org.intergrid.cluster.live;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.BehaviorInterceptor;
import akka.actor.typed.TypedActorContext;
import akka.actor.typed.javadsl.Behaviors;
import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.cluster.live.wire.Decide;
import org.intergrid.cluster.live.wire.Input;

/**
 * Gathers an entity's input in front of its persistent behaviour, which sees only calls to decide.
 * Akka would stash the input during a write, and it empties its stash by recursion: a burst of a
 * few hundred messages overflows the stack.
 */
final class InputBatcher extends BehaviorInterceptor<Message, Message> {
  /** Beyond this, input is dropped. Its senders repeat it. */
  private static final int CAPACITY = 100_000;

  private final ActorRef<Message> self;
  private List<Input> waiting = new ArrayList<>();

  InputBatcher(ActorRef<Message> self) {
    super(Message.class);
    this.self = self;
  }

  @Override
  public Behavior<Message> aroundReceive(
      TypedActorContext<Message> actor, Message message, ReceiveTarget<Message> entity) {
    if (!(message instanceof Input input)) {
      return entity.apply(actor, message);
    }
    if (waiting.isEmpty()) {
      callForDecision();
    }
    if (waiting.size() < CAPACITY) {
      waiting.add(input);
    }
    return Behaviors.same();
  }

  /** The call joins the end of the mailbox, so all that is ahead of it is decided together. */
  void callForDecision() {
    self.tell(Decide.getDefaultInstance());
  }

  List<Input> takeAll() {
    List<Input> all = waiting;
    waiting = new ArrayList<>();
    return all;
  }
}
