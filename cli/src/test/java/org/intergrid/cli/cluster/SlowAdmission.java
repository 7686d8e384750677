package org.intergrid.cli.cluster;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.intergrid.protocol.policy.AdmissionPolicy;
import org.intergrid.protocol.policy.Parameter;
import org.intergrid.protocol.policy.Parameters;

/** A plug-in that slows a run while a file exists, so that a fault strikes before the run ends. */
public final class SlowAdmission implements AdmissionPolicy {
  static final String BRAKE = "TEST_BRAKE_FILE";

  private final boolean refuses;

  public SlowAdmission() {
    this(true);
  }

  private SlowAdmission(boolean refuses) {
    this.refuses = refuses;
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(new Parameter("refuses", "round", "`round` durations, or `nothing`"));
  }

  @Override
  public AdmissionPolicy with(Parameters values) {
    return new SlowAdmission(values.choice("refuses", List.of("round", "nothing")).equals("round"));
  }

  @Override
  public String name() {
    return "paced";
  }

  @Override
  public String summary() {
    return "Refuses about one request in twenty.";
  }

  @Override
  public String refusal(Applicant applicant) {
    String brake = System.getenv(BRAKE);
    if (brake != null && Files.exists(Path.of(brake))) {
      LockSupport.parkNanos(300_000_000);
    }
    return refuses && applicant.durationMs() % 20 == 0 ? "a round duration" : null;
  }
}
