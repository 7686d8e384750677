package org.intergrid.sim.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.sim.scenario.yaml.Field;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.scenario.yaml.Section;
import org.intergrid.sim.scenario.yaml.Spelling;
import org.intergrid.sim.scenario.yaml.YamlValue.Mapping;
import org.intergrid.sim.scenario.yaml.YamlValue.Scalar;

/** Reads a policy's name and parameters, and has the policy itself check them. */
final class PolicyReader {
  private final Policies policies;

  PolicyReader(Policies policies) {
    this.policies = policies;
  }

  /** The policy under its kind's key, if that is given. */
  Optional<PolicySpec> find(Section holder, PolicyKind<?> kind) {
    return holder.find(kind.key()).map(field -> read(field, kind));
  }

  /** Reads {@code NAME}, or {@code {policy: NAME, PARAMETER: VALUE...}}. */
  <P extends Policy<P>> PolicySpec read(Field field, PolicyKind<P> kind) {
    return read(field, kind, "policy");
  }

  private <P extends Policy<P>> PolicySpec read(Field field, PolicyKind<P> kind, String nameKey) {
    Section section = expand(field);
    String name = section.find(nameKey).map(Field::text).orElse(kind.fallback());
    List<P> all = kind.among(policies);
    P policy = all.stream().filter(one -> one.name().equals(name)).findFirst().orElse(null);
    if (policy == null) {
      String hint = Spelling.hint(name, all.stream().map(one -> one.name()).toList());
      Place place = section.find(nameKey).orElse(field).place();
      throw place.bad(field.key() + ": no policy is named '" + name + "'; " + hint);
    }
    List<String> keys = new ArrayList<>(List.of(nameKey));
    policy.parameters().forEach(parameter -> keys.add(parameter.name()));
    PolicySpec spec = spec(name, section.allowing(keys), nameKey);
    try {
      policies.get(kind.type(), spec, kind.fallback());
      return spec;
    } catch (Parameters.BadParameter e) {
      Place place = section.find(e.parameter()).orElse(field).place();
      throw place.bad(field.key() + " " + name + ": " + e.getMessage());
    } catch (IllegalArgumentException e) {
      throw field.bad(String.valueOf(e.getMessage()));
    }
  }

  /** A driver is written like a policy. A program that has no drivers cannot check it. */
  PolicySpec driver(Field field) {
    Section section = expand(field);
    Field name = section.oneOf(List.of("policy", "name"));
    boolean simulated = name.text().equals(PolicyKind.DRIVER.fallback());
    return simulated || PolicyKind.DRIVER.among(policies).isEmpty()
        ? spec(name.text(), section, name.key())
        : read(field, PolicyKind.DRIVER, name.key());
  }

  private static Section expand(Field field) {
    if (field.isMapping()) {
      return field.openSection();
    }
    Scalar name = new Scalar(field.place(), field.text());
    return new Section(field.key(), Mapping.empty(field.place()).with("policy", name));
  }

  private static PolicySpec spec(String name, Section section, String nameKey) {
    PolicySpec.Builder spec = PolicySpec.newBuilder().setName(name);
    for (Field parameter : section.fields()) {
      if (!parameter.key().equals(nameKey)) {
        List<String> values = parameter.items().stream().map(Field::text).toList();
        spec.putParameters(parameter.key(), String.join("|", values));
      }
    }
    return spec.build();
  }
}
