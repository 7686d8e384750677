package org.intergrid.gateway.policy;

import java.util.List;
import org.intergrid.protocol.policy.AdmissionPolicy;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;
import org.jspecify.annotations.Nullable;

/** The bundled admission policies. */
public final class Admissions {
  private Admissions() {}

  /** Everyone is welcome. */
  public static final class Open implements AdmissionPolicy {
    @Override
    public String name() {
      return "open";
    }

    @Override
    public String summary() {
      return "Admits every request.";
    }

    @Override
    public @Nullable String refusal(Applicant applicant) {
      return null;
    }
  }

  /** Admits by user, and by the slots that each user holds or awaits already. */
  public static final class Quota implements AdmissionPolicy {
    private final List<String> allowed;
    private final List<String> denied;
    private final int slots;

    public Quota() {
      this(List.of(), List.of(), Integer.MAX_VALUE);
    }

    private Quota(List<String> allowed, List<String> denied, int slots) {
      this.allowed = allowed;
      this.denied = denied;
      this.slots = slots;
    }

    @Override
    public String name() {
      return "quota";
    }

    @Override
    public String summary() {
      return "Admits listed users, each up to a number of slots held or awaited at once.";
    }

    @Override
    public List<Parameter> parameters() {
      return List.of(
          new Parameter("allow", "", "the only users admitted; all if not given"),
          new Parameter("deny", "", "users never admitted"),
          new Parameter(
              "max-slots", "", "the most that one user may hold or await; no limit if not given"));
    }

    @Override
    public AdmissionPolicy with(Parameters values) {
      return new Quota(
          values.list("allow"),
          values.list("deny"),
          values.has("max-slots") ? values.count("max-slots") : Integer.MAX_VALUE);
    }

    @Override
    public @Nullable String refusal(Applicant applicant) {
      if (denied.contains(applicant.user())
          || !(allowed.isEmpty() || allowed.contains(applicant.user()))) {
        return "its user is not admitted";
      }
      boolean over =
          slots != Integer.MAX_VALUE
              && applicant.slots() > slots - applicant.slotsInHand().getAsInt();
      return over ? "its user would be over quota" : null;
    }
  }
}
