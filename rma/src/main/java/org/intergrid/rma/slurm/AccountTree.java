package org.intergrid.rma.slurm;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.intergrid.protocol.wire.SlurmAssociation;
import org.intergrid.protocol.wire.SlurmConfig;
import org.intergrid.protocol.wire.SlurmPriority;
import org.intergrid.protocol.wire.SlurmState;
import org.intergrid.protocol.wire.SlurmUsage;

/** A site's accounts and users. One that the settings lack joins with its first job. */
final class AccountTree {
  private record UserKey(String user, String account, String partition) {}

  private final SlurmPriority priority;
  private final Association root;
  private final Map<String, Association> accounts = new HashMap<>();

  /** In the order of joining, which a snapshot keeps, because sums of usage depend on it. */
  private final Map<UserKey, Association> users = new LinkedHashMap<>();

  private final Map<String, String> defaultAccounts = new HashMap<>();

  AccountTree(SlurmConfig config) {
    priority = config.getPriority();
    root = new Association(config.getAccounts(0), null, false, priority);
    accounts.put(root.settings.getName(), root);
    config.getAccountsList().stream().skip(1).forEach(this::addAccount);
    for (SlurmAssociation user : config.getUsersList()) {
      addUser(user);
      defaultAccounts.putIfAbsent(user.getName(), user.getParent());
    }
  }

  Association root() {
    return root;
  }

  int userCount() {
    return users.size();
  }

  /** The association that a job runs under. With no account named, it is the user's first. */
  Association find(String user, String account, String partition) {
    String chosen =
        account.isEmpty() ? defaultAccounts.getOrDefault(user, root.settings.getName()) : account;
    Association found = users.get(new UserKey(user, chosen, partition));
    return found != null ? found : obtain(new UserKey(user, chosen, ""));
  }

  private Association obtain(UserKey key) {
    Association found = users.get(key);
    return found != null
        ? found
        : addUser(oneShare(key.user, key.account).setPartition(key.partition).build());
  }

  private Association addUser(SlurmAssociation settings) {
    Association user = new Association(settings, account(settings.getParent()), true, priority);
    users.put(new UserKey(settings.getName(), settings.getParent(), settings.getPartition()), user);
    return user;
  }

  private Association account(String name) {
    Association found = accounts.get(name);
    return found != null ? found : addAccount(oneShare(name, root.settings.getName()).build());
  }

  private Association addAccount(SlurmAssociation settings) {
    Association account = new Association(settings, account(settings.getParent()), false, priority);
    accounts.put(settings.getName(), account);
    return account;
  }

  private static SlurmAssociation.Builder oneShare(String name, String parent) {
    return SlurmAssociation.newBuilder().setName(name).setParent(parent).setShares(1);
  }

  void snapshot(SlurmState.Builder state) {
    users.forEach(
        (key, user) ->
            state.addUsage(
                user.usage
                    .snapshot()
                    .setUser(key.user)
                    .setAccount(key.account)
                    .setPartition(key.partition)));
  }

  void restore(SlurmState state) {
    for (SlurmUsage saved : state.getUsageList()) {
      obtain(new UserKey(saved.getUser(), saved.getAccount(), saved.getPartition()))
          .usage
          .restore(saved);
    }
  }
}
