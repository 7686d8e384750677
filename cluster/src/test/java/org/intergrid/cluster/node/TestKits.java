package org.intergrid.cluster.node;

import akka.actor.testkit.typed.javadsl.ActorTestKit;
import akka.actor.typed.Behavior;
import akka.persistence.testkit.javadsl.EventSourcedBehaviorTestKit;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;

/** Akka's test kits with a real node's serializer, and with no cluster and no database. */
public final class TestKits {
  private static final String LOCAL =
      """
      akka {
        actor.provider = local
        loglevel = OFF
        actor.testkit.typed { single-expect-default = 60s, default-timeout = 60s }
        persistence {
          journal.auto-start-journals = []
          snapshot-store.auto-start-snapshot-stores = []
          testkit { events.serialize = on, snapshots.serialize = on, assert-timeout = 60s }
        }
      }
      """;

  private TestKits() {}

  /** For one kind of node, given its own settings. */
  public static ActorTestKit actors(Config kind) {
    return ActorTestKit.create(
        "test",
        ConfigFactory.parseString(LOCAL)
            .withFallback(EventSourcedBehaviorTestKit.config())
            .withFallback(kind)
            .withFallback(ConfigFactory.parseResources(Node.class, "node.conf")));
  }

  /** The kit's own check of serialization is off, because local commands and states have none. */
  public static <C, E, S> EventSourcedBehaviorTestKit<C, E, S> eventSourced(
      ActorTestKit actors, Behavior<C> behavior) {
    return EventSourcedBehaviorTestKit.create(
        actors.system(), behavior, EventSourcedBehaviorTestKit.disabledSerializationSettings());
  }
}
