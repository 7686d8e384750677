package org.intergrid.sim.scenario.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.intergrid.testing.Processes;
import org.intergrid.testing.Python;

/** Writes small programs, each of which notes the ids of its processes. */
record PythonPolicies(Path folder) {
  /**
   * A program named after its kind.
   *
   * @param hello more of its declaration, as keyword arguments
   * @param body of a function of {@code call} that returns the answer
   */
  PolicyProgram write(String kind, String hello, String body) throws IOException {
    String text =
        """
        import json, os, random, subprocess, sys, threading
        def note(pid):
            with open(os.path.join(os.path.dirname(__file__), "pids"), "a") as pids:
                print(pid, file=pids)
        note(os.getpid())
        kept = {}
        def decide(call):
        %s
        for line in sys.stdin:
            call = json.loads(line)
            hello = dict(protocol=1, name="my-%s", kind="%2$s", summary="", %s)
            answer = hello if call["call"] == "hello" else decide(call)
            print(json.dumps({"id": call["id"], **answer}), flush=True)
        """
            .formatted(body.indent(4), kind, hello);
    Path file = Files.writeString(folder.resolve(kind + ".py"), text);
    // Without the site packages Python starts much sooner.
    return PolicyProgram.of(Python.command(), "-S", file.toString())
        .withTimeout(Duration.ofMinutes(2));
  }

  List<Long> pids() throws IOException {
    return Files.readAllLines(folder.resolve("pids")).stream().map(Long::valueOf).toList();
  }

  void assertNoProcessIsLeft() throws IOException {
    pids().forEach(Processes::awaitEnd);
  }
}
