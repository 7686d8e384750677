package org.intergrid.sim.torture;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.intergrid.broker.wire.JobClosed;
import org.intergrid.engine.Engine;
import org.intergrid.engine.Model;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.wire.JobEnded;
import org.intergrid.sim.scenario.Simulation;
import org.intergrid.sim.scenario.messages.JobTopic;
import org.intergrid.sim.scenario.messages.MessageKind;
import org.intergrid.sim.scenario.messages.MessageSubjects;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Test;

/** Random federations send nearly every message that there is. */
class MessageKindsTest {
  @Test
  void everyMessageHasAKindAndTheSubjectThatItsKindPromises() {
    Torture torture = new Torture(Policies.builtIn());
    Set<MessageKind> seen = EnumSet.noneOf(MessageKind.class);
    for (long seed = 1; seed <= 40; seed++) {
      Set<String> subjects = new HashSet<>();
      Set<String> ended = new HashSet<>();
      Model model =
          Simulation.of(torture.scenario(seed))
              .observed(
                  passage -> {
                    Message message = passage.message();
                    MessageKind kind = MessageKind.of(message);
                    seen.add(kind);
                    assertThat(MessageSubjects.of(message).isEmpty())
                        .as("%s: %s", kind, message)
                        .isEqualTo(!kind.hasSubject());
                    if (kind.hasSubject()) {
                      subjects.add(MessageSubjects.of(message));
                    }
                  });
      new Engine(
              model,
              (atMs, source, event) -> {
                if (event instanceof JobEnded job) {
                  ended.add(job.getId());
                } else if (event instanceof JobClosed job) {
                  ended.add(job.getId());
                }
              })
          .run();
      assertThat(subjects)
          .allMatch(
              subject -> ended.stream().anyMatch(job -> new JobTopic(job, true).covers(subject)));
    }
    // Random federations have no catalogues.
    seen.addAll(Set.of(MessageKind.PROBE, MessageKind.PROBE_ANSWER, MessageKind.REPLICAS));
    assertThat(seen).hasSizeGreaterThan(MessageKind.values().length - 5);
  }

  @Test
  void theManualHasEveryKind() throws IOException {
    String page = Files.readString(Checkout.ROOT.resolve("docs/reference/messages.md"));
    String table = page.substring(page.indexOf("## Kinds of message"));
    assertThat(MessageKind.values()).allMatch(kind -> table.contains("`" + kind.word() + "`"));
  }
}
