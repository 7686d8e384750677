package org.intergrid.cli.slurm;

import java.util.Optional;
import org.intergrid.sim.results.Figures;

/**
 * The limits in a row of associations or of QOS. Slurm ignores them unless told to enforce them.
 */
final class ListedLimits {
  private final boolean enforced;
  private final Omissions omissions;

  ListedLimits(boolean enforced, Omissions omissions) {
    this.enforced = enforced;
    this.omissions = omissions;
  }

  YamlMapping total(SlurmRecord row) {
    YamlMapping limits = new YamlMapping();
    count(row, "GrpJobs").ifPresent(jobs -> limits.put("jobs", jobs));
    return TresLists.limits(take(row, "GrpTRES"), limits, omissions);
  }

  /** For each user or account, by the short and the long ending of its columns' names. */
  YamlMapping each(SlurmRecord row, String brief, String full) {
    YamlMapping limits = new YamlMapping();
    count(row, "MaxJobs" + brief, "MaxJobs" + full).ifPresent(jobs -> limits.put("jobs", jobs));
    return TresLists.limits(take(row, "MaxTRES" + brief, "MaxTRES" + full), limits, omissions);
  }

  YamlMapping perJob(SlurmRecord row) {
    YamlMapping limits =
        TresLists.limits(take(row, "MaxTRES", "MaxTRESPerJob"), new YamlMapping(), omissions);
    take(row, "MaxWall", "MaxWallDurationPerJob")
        .flatMap(omissions::timeLimitMs)
        .ifPresent(ms -> limits.put("time", Figures.duration(ms)));
    return limits;
  }

  Optional<Long> count(SlurmRecord row, String... spellings) {
    return take(row, spellings).map(TresLists::count);
  }

  private Optional<SlurmSetting> take(SlurmRecord row, String... spellings) {
    Optional<SlurmSetting> limit = row.take(spellings).filter(one -> !one.unlimited());
    if (limit.isPresent() && !enforced) {
      omissions.note(
          "The listings' limits are left out, since AccountingStorageEnforce does not have 'limits'.");
      return Optional.empty();
    }
    return limit;
  }
}
