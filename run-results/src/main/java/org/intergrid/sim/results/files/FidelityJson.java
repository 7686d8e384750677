package org.intergrid.sim.results.files;

import static org.intergrid.sim.results.files.JsonObject.decimal;

import java.math.BigDecimal;
import java.util.OptionalDouble;
import org.intergrid.sim.results.Fidelity;
import org.jspecify.annotations.Nullable;

/** A site's fidelity to its log, as summary.json and the report hold it. */
public final class FidelityJson {
  private FidelityJson() {}

  public static JsonObject of(Fidelity site) {
    return waits(site.all())
        .with("mean_wait_error", score(site.meanError()))
        .with("user_error", score(site.userError()))
        .with("correlation", score(site.correlation()))
        .with("far_apart", !site.misses().isEmpty())
        .with("warnings", site.misses())
        .with("period", site.periodMs() / 1000)
        .with("by_time", site.byTime().stream().map(FidelityJson::period).toList())
        .with("users_pooled", site.usersPooled())
        .with("by_user", site.byUser().stream().map(FidelityJson::user).toList())
        .with("by_width", site.byWidth().stream().map(FidelityJson::widths).toList());
  }

  private static JsonObject period(Fidelity.Period period) {
    return new JsonObject().with("from", period.fromMs() / 1000).withAll(waits(period.waits()));
  }

  private static JsonObject user(Fidelity.User user) {
    return new JsonObject().with("user", user.name()).withAll(waits(user.waits()));
  }

  private static JsonObject widths(Fidelity.Widths widths) {
    return new JsonObject()
        .with("min_slots", widths.least())
        .with("max_slots", widths.most())
        .withAll(waits(widths.waits()));
  }

  private static JsonObject waits(Fidelity.Waits waits) {
    return new JsonObject()
        .with("jobs", waits.jobs())
        .with("logged_wait", waits.jobs() == 0 ? null : decimal(waits.logged(), 3))
        .with("simulated_wait", waits.jobs() == 0 ? null : decimal(waits.simulated(), 3));
  }

  private static @Nullable BigDecimal score(OptionalDouble value) {
    return value.isPresent() ? decimal(value.getAsDouble(), 4) : null;
  }
}
