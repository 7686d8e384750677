package org.intergrid.sim.scenario.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.protocol.CouldNotFinish;
import org.intergrid.sim.scenario.Scenario;
import org.intergrid.sim.scenario.ScenarioBuilder;
import org.intergrid.sim.scenario.Simulation;
import org.intergrid.testing.Checkout;
import org.intergrid.testing.Python;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Schedulers that are programs, at sites with nodes. */
class ProgramsOnNodesTest {
  private static final String GPU_JOBS =
      """
      grids:
        - name: g
          sites:
            - name: s
              provisioning: none
              scheduler: my-scheduler
              nodes:
                - {names: cpu, cores: 4, memory: 8GiB}
                - {names: "gpu[1-2]", cores: 4, memory: 8GiB, gpus: 1, features: [v100]}
              workload: {model: poisson, jobs: 6, slots: 1, load: 50, resources: [{gpus-per-node: 1, nodes: 1}]}
      """;

  @TempDir Path folder;

  private Simulation simulation(String hello, String body) throws IOException {
    PolicyProgram program = new PythonPolicies(folder).write("scheduler", hello, body);
    return Simulation.of(ScenarioBuilder.fromText(GPU_JOBS).programs(List.of(program)).build());
  }

  @Test
  void theExampleRunsBesideGuestsAndAFailedNode() {
    Path examples = Checkout.ROOT.resolve("examples");
    Scenario scenario =
        ScenarioBuilder.fromFile(examples.resolve("nodes.yaml"))
            .set("grids.*.sites.*.scheduler=python-easy")
            .set("grids.campus.sites.cluster.workload.jobs=200")
            .programs(
                List.of(
                    PolicyProgram.of(
                        Python.command(), examples.resolve("programs/easy.py").toString())))
            .build();
    assertThat(Simulation.of(scenario).run().problems()).isEmpty();
  }

  @Test
  void aProgramReservesTheNodeThatItChooses() throws IOException {
    String body =
        """
        node = call["nodes"][2]
        assert (node["name"], node["gpus"], node["features"]) == ("gpu2", 1, ["v100"])
        for job in call["queue"]:
            assert job["resources"]["gpus_per_node"] == 1
            if job["reserved_ms"] is None:
                at, *free = node["free"][-1]
                assert free == [node["cores"], node["memory_bytes"], 1]
                return {"actions": [{"reserve": job["id"], "at_ms": at, "on": {"gpu2": job["slots"]}}]}
            assert job["reserved_on"] == {"gpu2": job["slots"]}
        return {}
        """;
    Path results = folder.resolve("results");
    assertThat(simulation("sees=['nodes']", body).run(results).problems()).isEmpty();
    assertThat(Files.readAllLines(results.resolve("placements.csv")).stream().skip(1))
        .hasSize(6)
        .allMatch(row -> row.contains(",gpu2,"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          None                   | answer 'hello' with "sees": ["nodes"]
          {"gpu9": 1}            | has no node 'gpu9'
          {"gpu1": 0}            | a whole number from 1 to 4
          {"gpu1": 1}            | gpu1 lacks the cores, memory or GPUs
          {"gpu1": 2}            | not what it asks for
          {"gpu1": 1, "gpu2": 1} | not what it asks for
          {}                     | not what it asks for
          ["gpu1"]               | must be an object
          """)
  void aJobThatHasNoPlaceIsTheProgramsFault(String on, String cause) throws IOException {
    String body = "return {'actions': [{'start': call['arrived'], 'on': %s}]}".formatted(on);
    assertThatThrownBy(simulation("", body)::run)
        .isInstanceOf(CouldNotFinish.class)
        .hasMessageContainingAll("the policy program 'my-scheduler'", cause);
  }

  private static Simulation onUnlikeNodes(PolicyProgram program, String name, String workload) {
    String scenario =
        """
        grids:
          - name: g
            sites:
              - name: s
                provisioning: none
                scheduler: %s
                nodes:
                  - {names: a, cores: 4, memory: 2GiB, gpus: 1}
                  - {names: b, cores: 4, memory: 8GiB, gpus: 4}
                workload: {model: poisson, load: 2, %s}
        """
            .formatted(name, workload);
    return Simulation.of(ScenarioBuilder.fromText(scenario).programs(List.of(program)).build());
  }

  private Simulation oneJob(String resources, String body) throws IOException {
    return onUnlikeNodes(
        new PythonPolicies(folder).write("scheduler", "", body),
        "my-scheduler",
        "jobs: 1, slots: 4, resources: [{%s}]".formatted(resources));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          total-gpus: 4    | total_gpus         | 4    | a,3,0,1          | b,1,0,3
          total-memory: 6B | total_memory_bytes | 6    | a,3,3,0          | b,1,3,0
          all-memory: true | all_memory         | True | a,3,2147483648,0 | b,1,8589934592,0
          """)
  void aProgramSeesTotalsAndTheyAreSplitOverTheNodesThatItNames(
      String asked, String field, String value, String first, String second) throws IOException {
    String body =
        """
        assert call["queue"][0]["resources"]["%s"] == %s
        return {"actions": [{"start": call["arrived"], "on": {"a": 3, "b": 1}}]}
        """
            .formatted(field, value);
    Path results = folder.resolve("results");
    assertThat(oneJob(asked, body).run(results).problems()).isEmpty();
    assertThat(Files.readString(results.resolve("placements.csv"))).contains(first, second);
  }

  @Test
  void nodesThatLackATotalAreTheProgramsFault() throws IOException {
    String body = "return {'actions': [{'start': call['arrived'], 'on': {'a': 4}}]}";
    assertThatThrownBy(oneJob("total-gpus: 2", body)::run)
        .isInstanceOf(CouldNotFinish.class)
        .hasMessageContaining("together they lack its total of GPUs or memory");
  }

  @Test
  void theExamplePlacesTotalsAndHeterogeneousJobs() {
    PolicyProgram easy =
        PolicyProgram.of(
            Python.command(), Checkout.ROOT.resolve("examples/programs/easy.py").toString());
    String workload =
        "jobs: 150, slots: 4, heterogeneous: 30%, resources: [{weight: 3}, {total-gpus: 1},"
            + " {total-gpus: 5}, {total-memory: 3GiB}, {total-memory: 9GiB}, {all-memory: true}]";
    assertThat(onUnlikeNodes(easy, "python-easy", workload).run().problems()).isEmpty();
  }
}
