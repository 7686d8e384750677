package org.intergrid.sim.scenario.slurm;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.intergrid.protocol.wire.SlurmAssociation;
import org.intergrid.protocol.wire.SlurmConfig;
import org.intergrid.protocol.wire.SlurmLimits;
import org.intergrid.sim.scenario.keys.SlurmAccountKeys;
import org.intergrid.sim.scenario.keys.SlurmKeys;
import org.intergrid.sim.scenario.values.Field;
import org.intergrid.sim.scenario.values.Section;
import org.intergrid.sim.scenario.yaml.Spelling;

/** Reads what sacctmgr lists: accounts, their users, and qualities of service. */
final class AccountReader {
  private static final String ROOT = "root";
  private static final int DEEPEST_ACCOUNT = 100;

  private AccountReader() {}

  static void readQos(Section slurm, SlurmConfig.Builder config) {
    Set<String> names = new HashSet<>();
    for (Section qos : slurm.items(SlurmKeys.QOS)) {
      requireNew(qos.field(SlurmAccountKeys.QOS_NAME), names);
      config
          .addQosBuilder()
          .setName(qos.get(SlurmAccountKeys.QOS_NAME))
          .setPriority(qos.get(SlurmAccountKeys.QOS_PRIORITY))
          .setUsageFactor(qos.get(SlurmAccountKeys.USAGE_FACTOR))
          .setTotal(limits(qos.nested(SlurmAccountKeys.QOS_TOTAL)))
          .setPerUser(limits(qos.nested(SlurmAccountKeys.PER_USER)))
          .setPerAccount(limits(qos.nested(SlurmAccountKeys.PER_ACCOUNT)))
          .setPerJob(limits(qos.nested(SlurmAccountKeys.QOS_PER_JOB)))
          .addAllFlags(qos.items(SlurmAccountKeys.FLAGS));
    }
  }

  static void readAccounts(Section slurm, SlurmConfig.Builder config) {
    Map<String, Section> accounts = new LinkedHashMap<>();
    Set<String> names = new HashSet<>();
    for (Section account : slurm.items(SlurmKeys.ACCOUNTS)) {
      requireNew(account.field(SlurmAccountKeys.NAME), names);
      accounts.put(account.get(SlurmAccountKeys.NAME), account);
    }
    if (!accounts.containsKey(ROOT)) {
      config.addAccountsBuilder().setName(ROOT).setShares(1);
    }
    Map<Integer, List<SlurmAssociation>> byDepth = new TreeMap<>();
    for (Section account : accounts.values()) {
      SlurmAssociation.Builder association = association(account);
      if (association.getName().equals(ROOT)) {
        account.refuse("root is the top account, and has none", SlurmAccountKeys.PARENT);
      } else {
        association.setParent(account.get(SlurmAccountKeys.PARENT));
      }
      byDepth
          .computeIfAbsent(depth(account, accounts), unused -> new ArrayList<>())
          .add(association.build());
      readUsers(account, config);
    }
    byDepth.values().forEach(config::addAllAccounts);
  }

  private static int depth(Section account, Map<String, Section> accounts) {
    int depth = 0;
    Section at = account;
    while (at != null && !at.get(SlurmAccountKeys.NAME).equals(ROOT)) {
      String parent = at.get(SlurmAccountKeys.PARENT);
      if (!parent.equals(ROOT) && !accounts.containsKey(parent)) {
        requireAmong(at.field(SlurmAccountKeys.PARENT), "account", List.copyOf(accounts.keySet()));
      }
      if (++depth > DEEPEST_ACCOUNT) {
        throw account
            .field(SlurmAccountKeys.PARENT)
            .bad(
                "does not lead to root within " + DEEPEST_ACCOUNT + " accounts; look for a circle");
      }
      at = accounts.get(parent);
    }
    return depth;
  }

  private static void readUsers(Section account, SlurmConfig.Builder config) {
    if (!account.has(SlurmAccountKeys.USERS)) {
      return;
    }
    Set<List<String>> seen = new HashSet<>();
    for (Field item : account.field(SlurmAccountKeys.USERS).items()) {
      SlurmAssociation.Builder user;
      if (item.isMapping()) {
        Section section = SlurmAccountKeys.USER_KEYS.read(item);
        user = association(section).setUsageSlotMs(section.get(SlurmAccountKeys.USAGE));
        section.given(SlurmAccountKeys.PARTITION).ifPresent(user::setPartition);
      } else {
        user = SlurmAssociation.newBuilder().setName(item.text()).setShares(1);
      }
      if (!seen.add(List.of(user.getName(), user.getPartition()))) {
        throw item.bad("'" + user.getName() + "' is in this account twice; keep one");
      }
      config.addUsers(user.setParent(account.get(SlurmAccountKeys.NAME)));
    }
  }

  private static SlurmAssociation.Builder association(Section section) {
    SlurmAssociation.Builder association =
        SlurmAssociation.newBuilder()
            .setName(section.get(SlurmAccountKeys.NAME))
            .setTotal(limits(section.nested(SlurmAccountKeys.TOTAL)))
            .setPerJob(limits(section.nested(SlurmAccountKeys.PER_JOB)));
    if (!section.has(SlurmAccountKeys.SHARES)) {
      association.setShares(1);
    } else if (!section.field(SlurmAccountKeys.SHARES).is(SlurmAccountKeys.PARENTS_SHARES)) {
      association.setShares(SlurmAccountKeys.UNSIGNED.read(section.field(SlurmAccountKeys.SHARES)));
    }
    section.given(SlurmAccountKeys.PRIORITY).ifPresent(association::setPriority);
    section.given(SlurmAccountKeys.DEFAULT_QOS).ifPresent(association::setDefaultQos);
    section.given(SlurmAccountKeys.MAX_JOBS).ifPresent(association::setMaxJobs);
    return association;
  }

  private static SlurmLimits limits(Section section) {
    SlurmLimits.Builder limits = SlurmLimits.newBuilder();
    section.given(SlurmAccountKeys.JOBS).ifPresent(limits::setJobs);
    section.given(SlurmAccountKeys.CORES).ifPresent(limits::setCores);
    section.given(SlurmAccountKeys.MEMORY).ifPresent(limits::setMemoryBytes);
    section.given(SlurmAccountKeys.GPUS).ifPresent(limits::setGpus);
    section.given(SlurmAccountKeys.NODES).ifPresent(limits::setNodes);
    section.given(SlurmAccountKeys.TIME).ifPresent(limits::setTimeMs);
    return limits.build();
  }

  /** Adds a name to those of its list so far. */
  static void requireNew(Field name, Set<String> names) {
    if (name.text().isEmpty()) {
      throw name.bad("is empty; give it one");
    } else if (!names.add(name.text())) {
      throw name.bad("'" + name.text() + "' is in this list twice; keep one");
    }
  }

  static void requireAmong(Field name, String what, List<String> known) {
    if (!known.contains(name.text())) {
      String fix = known.isEmpty() ? "add it" : Spelling.hint(name.text(), known);
      throw name.bad("no " + what + " is named '" + name.text() + "'; " + fix);
    }
  }
}
