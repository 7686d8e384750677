package org.intergrid.cluster.node;

import static org.assertj.core.api.Assertions.assertThat;

import akka.actor.typed.Props;
import akka.actor.typed.javadsl.Behaviors;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ChildMainTest {
  /** An actor that has its own node expelled, and then never returns. */
  public static final class StuckOnceExpelled implements NodeProgram {
    @Override
    public void start(Node node, int index, List<String> arguments) {
      node.awaitMembers(1, Duration.ofMinutes(2));
      node.system()
          .systemActorOf(
              Behaviors.setup(
                  context -> {
                    node.expel(node.endpoint());
                    new Semaphore(0).acquireUninterruptibly();
                    return Behaviors.empty();
                  }),
              "stuck",
              Props.empty());
    }
  }

  @Test
  void anExpelledNodeEndsThoughOneOfItsActorsIsStuck(@TempDir Path logs) {
    Children.Plan plan =
        new Children.Plan(
            StuckOnceExpelled.class,
            List.of(),
            new NodeSettings(Endpoint.LOOPBACK, null, null),
            logs,
            Children.QUICK_START,
            Duration.ZERO);
    try (Children children = Children.launch(plan, 1, List.of())) {
      Child child = children.all().get(0);
      assertThat(child.ended).succeedsWithin(Duration.ofMinutes(3));
      assertThat(child.hasJoined()).isTrue();
      assertThat(child.failure()).isEmpty();
    }
  }
}
