package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.intergrid.sim.scenario.SampleScenarios.THREE_GRIDS;
import static org.intergrid.sim.scenario.SampleScenarios.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.intergrid.protocol.BadInput;
import org.intergrid.testing.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadScenarioTest {
  private static final String REQUEST = "script: [{at: 0, request: {name: r, grid: a, ";
  private static final String SITE = "  - {name: d, sites: [{name: s, ";

  /** Each is the fifth line of a scenario, and part of its error. */
  static Stream<Arguments> mistakes() {
    String[][] cases = {
      {"max_hops: 2", "unknown key 'max_hops'; did you mean 'max-hops'?"},
      {"peerings: []", "did you mean 'peering'?"},
      {"grids: []", "'grids' is given twice, first on line 1"},
      {"seed: 1.5", "seed: '1.5' is not a whole number"},
      {"until: 3 fortnights", "unknown unit 'fortnights'"},
      {"measure: {from: 2d, to: 1d}", "must come after 'from'"},
      {"network: {loss: 10}", "not between 0% and 100%"},
      {"network: {loss: 100%}", "use a 'cut' step"},
      {"network: [1]", "expected keys and values"},
      {"name: ../up", "names may not contain"},
      {"name: \"open", "close the quotes"},
      {"network: {loss: 1%", "check the brackets"},
      {"peering: *nowhere", "has no finished anchor"},
      {"  - {name: a}", "'a' is already used, at scenario.yaml:2"},
      {"  - {name: d, count: 0}", "count: must be at least 1"},
      {"  - {count: 2}", "'name' is missing"},
      {SITE + "slot: 4}]}", "did you mean 'slots'?"},
      {SITE + "slots:4}]}", "put a space after the colon"},
      {SITE + "slots: -4}]}", "must not be negative"},
      {SITE + "slots: 4.5}]}", "not a whole number"},
      {SITE + "slots: 4, bandwidth: 10mb/s}]}", "not a clear rate"},
      {
        "  - {name: d, workload: {model: lublin, jobs: 1, submit-to: p}}",
        "belongs in a site's workload"
      },
      {SITE + "slots: 4, scheduler: esay}]}", "no policy is named 'esay'; did you mean 'easy'?"},
      {SITE + "slots: 4, provisioning: {peroid: 1h}}]}", "did you mean 'period'?"},
      {SITE + "slots: 4, provisioning: {period: 0s}}]}", "period: must be longer than 0s"},
      {SITE + "slots: 4, workload: {trace: gone.swf}}]}", "no such file: gone.swf"},
      {SITE + "slots: 4, workload: {model: lublin}}]}", "would never stop"},
      {SITE + "slots: 4, workload: {model: lublin, limit: 5}}]}", "does not apply to the lublin"},
      {SITE + "slots: 4, workload: {model: lublin, trace: x}}]}", "cannot stand beside"},
      {SITE + "slots: 4, workload: {trace: x, max-wait: 1h}}]}", "belongs in a grid's workload"},
      {"peering: [{between: [a, x]}]", "no grid is named 'x'"},
      {"peering: [{between: [a, a]}]", "'a' is on both sides"},
      {"peering: [{borrower: a, lender: a}]", "no contract with itself"},
      {"peering: [{borrower: a}]", "'lender' is missing"},
      {"peering: [{topology: rign}]", "did you mean 'ring'?"},
      {"peering: [{topology: ring, degree: 3}]", "belongs with 'topology: random'"},
      {"peering: [{topology: mesh, price: {min: 2, max: 1}}]", "'min' is above 'max'"},
      {REQUEST + "slots: 2, min-slots: 3, duration: 1h}}]", "between 1 and the request's 2"},
      {REQUEST + "slots: 2, duration: unlimited}}]", "request 'r' would never end"},
      {REQUEST + "slots: 2, duration: 1h, needs: {sites: [a/t]}}}]", "no site is named 'a/t'"},
      {REQUEST + "slots: 2, duration: 1h, tasks: 1m}}]", "ends when they do"},
      {"script: [{at: 0, destroy: {request: r}}]", "no request is named 'r'"},
      {"script: [{at: 0}]", "needs one of request, resize"},
      {"script: [{at: 0, cut: {between: [a, b]}}]", "'for' is missing"},
      {"script: [{at: 0, outage: {gateway: a}}]", "'for' is missing"},
      {"script: [{at: 0, fail: {site: s, for: 1h}}]", "write a site as grid/site"},
      {"script: [{at: 0, fail: {site: a/s, slots: 11, for: 1h}}]", "the site's 10 slots"},
      {"expect: [{request: r, outcome: completed}]", "none is named 'r'"},
    };
    return Stream.of(cases).map(pair -> Arguments.of(pair[0], pair[1]));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void namesTheLineAndTheCause(String line, String cause) {
    assertThatThrownBy(() -> Simulation.of(read(THREE_GRIDS + line + "\n")))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith("scenario.yaml:5: ")
        .hasMessageContaining(cause);
  }

  @Test
  void pointsAtAParameterOnItsOwnLine() {
    String yaml =
        """
        grids:
          - name: a
            sites:
              - name: s
                slots: 4
                provisioning:
                  policy: fixed-share
                  share: 140%
        """;

    assertThatThrownBy(() -> read(yaml)).hasMessageStartingWith("scenario.yaml:8: provisioning");
  }

  @Test
  void aStepCannotComeBeforeItsRequest() {
    String script =
        """
        script:
          - {at: 2h, request: {name: r, grid: a, slots: 1, duration: 1h}}
          - {at: 1h, destroy: {request: r}}
        """;

    assertThatThrownBy(() -> read(THREE_GRIDS + script))
        .hasMessageStartingWith("scenario.yaml:7: request: 'r' has not been submitted");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "# nothing\n", "just words", "- a\n- b", "\0\1"})
  void refusesWhatIsNoScenario(String text) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith("scenario.yaml:1: ");
  }

  @Property(seed = "1", tries = 1500)
  void anySlipOfTheFingersGivesAScenarioOrALocatedError(
      @ForAll @IntRange(max = 100_000) int position,
      @ForAll @IntRange(max = 12) int removed,
      @ForAll @IntRange(max = 100) int typed)
      throws IOException {
    Path examples = Checkout.ROOT.resolve("examples");
    String text =
        Files.readString(examples.resolve(position % 2 == 0 ? "faults.yaml" : "economy.yaml"));
    String keys = "{}[]:,-*&!|>'\"\\#%@?~ \t\n0.e9\ud83d";
    int at = position / 2 % (text.length() - removed);
    String slip = typed < 2 * keys.length() ? "" + keys.charAt(typed / 2) : "";
    try {
      assertThat(read(text.substring(0, at) + slip + text.substring(at + removed)).grids())
          .isNotEmpty();
    } catch (BadInput e) {
      assertThat(e.getMessage()).matches("(?s)scenario\\.yaml:\\d+: .+");
    }
  }
}
