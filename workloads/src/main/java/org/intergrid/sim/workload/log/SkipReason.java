package org.intergrid.sim.workload.log;

/** Why a record of a log is not replayed. */
public enum SkipReason {
  NEGATIVE_RUN("negative run time"),
  NO_SIZE("no positive size"),
  NEGATIVE_SUBMIT("negative submit time"),
  PART("part of a job that has a summary record"),
  STEP("job step"),
  NOT_ENDED("not ended"),
  NEVER_STARTED("never started"),
  DUPLICATE("same run as an earlier record"),
  NEEDS_PLATFORM("run time depends on a platform"),
  BEFORE_ORIGIN("submitted before the origin"),
  UNREADABLE("unreadable line");

  private final String reason;

  SkipReason(String reason) {
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
