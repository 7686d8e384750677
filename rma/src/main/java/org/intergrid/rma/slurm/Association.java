package org.intergrid.rma.slurm;

import java.util.ArrayList;
import java.util.List;
import org.intergrid.protocol.wire.SlurmAssociation;
import org.intergrid.protocol.wire.SlurmPriority;
import org.jspecify.annotations.Nullable;

/** An account, or a user within one: a node of the tree of shares. */
final class Association {
  /** Its settings, with what it inherits filled in. */
  final SlurmAssociation settings;

  final @Nullable Association parent;
  final boolean isUser;
  final List<Association> children = new ArrayList<>();

  /** Empty until it is asked for. */
  private final List<Association> sharers = new ArrayList<>();

  /** An account's own is always nothing. */
  final DecayedUsage usage;

  // What the last refresh of priorities found. No snapshot has these.
  double totalUsage;
  double levelShare;
  double fairShare;

  Association(
      SlurmAssociation own, @Nullable Association parent, boolean isUser, SlurmPriority priority) {
    this.parent = parent;
    this.isUser = isUser;
    usage = new DecayedUsage(priority, (double) own.getUsageSlotMs());
    if (parent == null) {
      settings = own;
    } else {
      settings =
          parent.settings.toBuilder()
              .clearName()
              .clearParent()
              .clearShares()
              .clearTotal()
              .mergeFrom(own)
              .build();
      parent.children.add(this);
      for (Association above = parent; above != null; above = above.parent) {
        above.sharers.clear();
      }
    }
  }

  boolean goesByParent() {
    return !settings.hasShares();
  }

  /**
   * Those that divide its share. An account that goes by its parent stands aside for its own. The
   * order means nothing, and Fair Tree sorts this very list, since it is nearly in order from the
   * last time.
   */
  List<Association> sharers() {
    if (!sharers.isEmpty()) {
      return sharers;
    }
    for (Association child : children) {
      if (!child.isUser && child.goesByParent()) {
        sharers.addAll(child.sharers());
      } else {
        sharers.add(child);
      }
    }
    return sharers;
  }
}
