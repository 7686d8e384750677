package org.intergrid.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.intergrid.protocol.policy.AdmissionPolicy;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.junit.jupiter.api.Test;

class PolicyListsTest {
  /** A policy that shows the list that it was given. */
  private record Listing(List<String> items) implements AdmissionPolicy {
    @Override
    public String name() {
      return "listing";
    }

    @Override
    public String summary() {
      return "Keeps a list.";
    }

    @Override
    public List<Parameter> parameters() {
      return List.of(new Parameter("items", "", "any texts"));
    }

    @Override
    public AdmissionPolicy with(Parameters values) {
      return new Listing(values.list("items"));
    }

    @Override
    public String refusal(Applicant applicant) {
      return null;
    }
  }

  private static List<String> read(String written) {
    Scenario scenario =
        ScenarioBuilder.fromText(
                "grids: [{name: g, admission: {policy: listing, items: " + written + "}}]")
            .policy(new Listing(List.of()))
            .build();
    AdmissionPolicy policy =
        scenario
            .policies()
            .get(
                AdmissionPolicy.class,
                scenario.grids().get(0).gateway().getAdmission(),
                AdmissionPolicy.DEFAULT);
    return ((Listing) policy).items();
  }

  @Test
  void anItemKeepsItsBarsAndBackslashes() {
    assertThat(read("[sh, -c, 'a | b || c', 'd\\', '|']"))
        .containsExactly("sh", "-c", "a | b || c", "d\\", "|");
    assertThat(read("['a|b']")).containsExactly("a|b");
    assertThat(read("{FILTER: 'a|b', OTHER: c}")).containsExactly("FILTER=a|b", "OTHER=c");
  }

  @Test
  void aSingleValueWithBarsIsStillAList() {
    assertThat(read("'ann|bob'")).containsExactly("ann", "bob");
  }
}
