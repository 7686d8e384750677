package org.intergrid.cli.slurm;

import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Values that list trackable resources, such as {@code cpu=48,mem=1T,gres/gpu=4}. */
final class TresLists {
  private TresLists() {}

  /** Adds the limits in a list to a mapping of limits. */
  static YamlMapping limits(Optional<SlurmSetting> list, YamlMapping limits, Omissions omissions) {
    list.ifPresent(
        setting ->
            forEach(
                setting,
                omissions,
                (key, amount) -> {
                  if (!amount.unlimited()) {
                    limits.put(
                        key,
                        key.equals("memory")
                            ? YamlMapping.size(amount.mebibytes())
                            : (Object) count(amount));
                  }
                }));
    return limits;
  }

  /** Slurm's largest numbers stand for no limit, as the largest here does. */
  static long count(SlurmSetting setting) {
    return Math.min(setting.whole(), Integer.MAX_VALUE);
  }

  static YamlMapping priorityWeights(SlurmSetting list, Omissions omissions) {
    YamlMapping weights = new YamlMapping();
    forEach(list, omissions, (key, weight) -> weights.putUnless(key, weight.decimal(), 0.0));
    return weights;
  }

  /** A weight is for each unit, or for each K, M, G, T or P of them. Memory's unit is the MiB. */
  static YamlMapping billingWeights(SlurmSetting list, Omissions omissions) {
    YamlMapping weights = new YamlMapping().put("cores", 0.0);
    forEach(
        list,
        omissions,
        (key, weight) -> {
          String value = weight.value().toUpperCase(Locale.ROOT);
          int power = value.isEmpty() ? 0 : "KMGTP".indexOf(value.charAt(value.length() - 1)) + 1;
          double number =
              weight
                  .part(weight.key(), value.substring(0, value.length() - Math.min(power, 1)))
                  .decimal();
          int shift = key.equals("memory") ? 3 - (power == 0 ? 2 : power) : -power;
          weights.put(key, number * Math.pow(1024, shift));
        });
    return weights;
  }

  private static void forEach(
      SlurmSetting list, Omissions omissions, BiConsumer<String, SlurmSetting> modelled) {
    for (SlurmSetting item : list.parts().rest()) {
      SlurmSetting placed = item.part(list.key() + " " + item.key(), item.value());
      if (item.value().isEmpty()) {
        throw list.bad("expected a list like cpu=48,mem=64G");
      }
      switch (SlurmRecord.normal(item.key())) {
        case "cpu" -> modelled.accept("cores", placed);
        case "mem" -> modelled.accept("memory", placed);
        case "gres/gpu" -> modelled.accept("gpus", placed);
        case "node" -> modelled.accept("nodes", placed);
        default -> omissions.add(placed);
      }
    }
  }
}
