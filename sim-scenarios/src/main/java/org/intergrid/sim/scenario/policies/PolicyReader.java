package org.intergrid.sim.scenario.policies;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.protocol.policy.ProvisioningPolicy;
import org.intergrid.protocol.policy.QueueOrder;
import org.intergrid.protocol.rules.LentNodes;
import org.intergrid.protocol.rules.LocalSlots;
import org.intergrid.protocol.wire.PolicySpec;
import org.intergrid.protocol.wire.SiteConfigOrBuilder;
import org.intergrid.sim.scenario.keys.PolicyKeys;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Key;
import org.intergrid.sim.scenario.values.NamedPolicy;
import org.intergrid.sim.scenario.values.PolicyKind;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.yaml.Place;
import org.intergrid.sim.scenario.yaml.Spelling;
import org.intergrid.sim.scenario.yaml.YamlValue.Mapping;
import org.intergrid.sim.scenario.yaml.YamlValue.Scalar;

/**
 * Reads {@code NAME} or {@code {policy: NAME, PARAMETER: VALUE...}}, and has the policy itself
 * check its parameters.
 */
public final class PolicyReader {
  /** The one parameter whose items are mappings. In any other, a mapping is a slip of the pen. */
  private static final String WINDOWS = "windows";

  private static final Set<String> BUNDLED_PACKAGES =
      Set.of(
          "org.intergrid.protocol.hosting",
          "org.intergrid.rma.policy",
          "org.intergrid.gateway.policy",
          "org.intergrid.manager.policy");

  private final Policies policies;
  private final Map<Class<?>, String> warnings = new LinkedHashMap<>();
  private boolean anyOwnPolicy;

  public PolicyReader(Policies policies) {
    this.policies = policies;
  }

  /** A line for each policy read so far that has fields which a recovery would reset. */
  public List<String> warnings() {
    return List.copyOf(warnings.values());
  }

  /** Whether any policy read so far is a user's, however it came to be at hand. */
  public boolean anyOwnPolicy() {
    return anyOwnPolicy;
  }

  /** The policy under a key, only if it is written. A component knows its own default. */
  public Optional<PolicySpec> given(Section holder, Key<NamedPolicy> key) {
    if (!holder.has(key)) {
      return Optional.empty();
    }
    NamedPolicy named = holder.get(key);
    return Optional.of(read(named.field(), named.kind(), PolicyKeys.POLICY));
  }

  /** A site's queue order, only if it is written. */
  public Optional<PolicySpec> siteOrder(Section site, Key<NamedPolicy> key) {
    Optional<PolicySpec> spec = given(site, key);
    if (spec.isPresent()
        && !policies.get(QueueOrder.class, spec.get(), QueueOrder.DEFAULT).ordersSites()) {
      throw site.field(key)
          .bad("'" + spec.get().getName() + "' orders only a gateway's queue; move it to the grid");
    }
    return spec;
  }

  /** A site's provisioning policy, which is empty for {@code none}. */
  public Optional<PolicySpec> provisioning(NamedPolicy named) {
    Section section = asMapping(named.field());
    Key<String> nameKey = PolicyKeys.POLICY;
    if (section.has(nameKey) && section.field(nameKey).is(PolicyKeys.NO_PROVISIONING)) {
      section.allowing(List.of(nameKey.name()));
      return Optional.empty();
    }
    return Optional.of(read(named.field(), named.kind(), nameKey));
  }

  /** Refuses a provisioning policy that the site's nodes rule out. */
  public void checkSuitsNodes(SiteConfigOrBuilder site, Field provisioning) {
    if (!site.hasProvisioning()) {
      return;
    }
    ProvisioningPolicy policy =
        policies.get(ProvisioningPolicy.class, site.getProvisioning(), ProvisioningPolicy.DEFAULT);
    if (!LocalSlots.suitsNodes(site, policy)) {
      throw provisioning.bad(
          "'"
              + policy.name()
              + "' keeps a changing count of slots from local jobs, but a site with 'nodes' can set only whole ones aside; choose fixed-share, estimates, on-request or none, or add 'preemption'");
    } else if (!site.getPreemption()
        && policy.standingShare(site.getSlots()) > 0
        && LentNodes.setAside(site, policy).isEmpty()) {
      throw provisioning.bad(
          "a share of %d slots holds none of the nodes that guests may have, and only whole nodes are set aside; raise it, or choose estimates"
              .formatted(policy.standingShare(site.getSlots())));
    }
  }

  /** A site's driver. A program that has no drivers on its class path cannot check it. */
  public PolicySpec driver(NamedPolicy named) {
    Section section = asMapping(named.field());
    Key<String> nameKey =
        section.oneOf(PolicyKeys.DRIVER_NAME_KEYS) == PolicyKeys.POLICY
            ? PolicyKeys.POLICY
            : PolicyKeys.DRIVER_NAME;
    String name = section.get(nameKey);
    return name.equals(named.kind().fallback()) || named.kind().among(policies).isEmpty()
        ? spec(name, section, nameKey)
        : read(named.field(), named.kind(), nameKey);
  }

  private <P extends Policy<P>> PolicySpec read(
      Field field, PolicyKind<P> kind, Key<String> nameKey) {
    Section section = asMapping(field);
    String name = section.given(nameKey).orElse(kind.fallback());
    List<P> all = kind.among(policies);
    P policy = all.stream().filter(one -> one.name().equals(name)).findFirst().orElse(null);
    if (policy == null) {
      String hint = Spelling.hint(name, all.stream().map(one -> one.name()).toList());
      Place place = section.find(nameKey.name()).orElse(field).place();
      throw place.bad(field.key() + ": no policy is named '" + name + "'; " + hint);
    }
    List<String> keys = new ArrayList<>(List.of(nameKey.name()));
    policy.parameters().forEach(parameter -> keys.add(parameter.name()));
    PolicySpec spec = spec(name, section.allowing(keys), nameKey);
    try {
      P configured = policies.get(kind.type(), spec, kind.fallback());
      if (PolicyKind.ALL.contains(kind)) {
        checkFields(configured, field.place());
        anyOwnPolicy |= !BUNDLED_PACKAGES.contains(policy.getClass().getPackageName());
      }
      return spec;
    } catch (Parameters.BadParameter e) {
      Place place = section.find(e.parameter()).orElse(field).place();
      throw place.bad(field.key() + " " + name + ": " + e.getMessage());
    } catch (IllegalArgumentException e) {
      throw field.bad(e);
    }
  }

  private void checkFields(Policy<?> policy, Place place) {
    List<String> fields = MutableFields.of(policy);
    if (!fields.isEmpty()) {
      warnings.putIfAbsent(
          policy.getClass(),
          ("%s: warning: the policy '%s' has fields that can change (%s), and a recovery or a rollback"
                  + " resets them; keep what it learns in PolicyContext.memory(), make settings final and"
                  + " unmodifiable, and mark a mere cache transient")
              .formatted(place, policy.name(), String.join(", ", fields)));
    }
  }

  /** The long form, in which a bare name is the value of {@code policy}. */
  private static Section asMapping(Field field) {
    if (field.isMapping()) {
      return field.openSection();
    }
    Scalar name = new Scalar(field.place(), field.text());
    return new Section(
        field.key(), Mapping.empty(field.place()).with(PolicyKeys.POLICY.name(), name));
  }

  private static PolicySpec spec(String name, Section section, Key<String> nameKey) {
    PolicySpec.Builder spec = PolicySpec.newBuilder().setName(name);
    for (Field parameter : section.fields()) {
      if (!parameter.key().equals(nameKey.name())) {
        spec.putParameters(parameter.key(), text(parameter));
      }
    }
    return spec.build();
  }

  /** A parameter is one text in messages and journals, which {@link Parameters} splits again. */
  private static String text(Field parameter) {
    if (!parameter.isList() && !parameter.isMapping()) {
      // A single value may itself be a list, as in "ann|bob".
      return parameter.text();
    }
    return Parameters.textOfList(
        parameter.isMapping() && !parameter.key().equals(WINDOWS)
            ? parameter.openSection().fields().stream().map(PolicyReader::pair).toList()
            : parameter.items().stream().map(PolicyReader::item).toList());
  }

  private static String item(Field item) {
    if (!item.isMapping() || !item.key().equals(WINDOWS)) {
      return item.text();
    }
    List<String> pairs = item.openSection().fields().stream().map(PolicyReader::pair).toList();
    if (pairs.isEmpty()
        || pairs.stream().anyMatch(pair -> pair.contains("|") || pair.contains(";"))) {
      throw item.bad("write each like {slots: 4, from: 1h, until: 3h}");
    }
    return String.join(";", pairs);
  }

  private static String pair(Field entry) {
    if (entry.key().contains("|")) {
      throw entry.bad("a name in a policy's parameter cannot have '|' in it");
    }
    return Field.normal(entry.key()) + "=" + entry.text();
  }
}
