package org.intergrid.rma.slurm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.intergrid.protocol.wire.SlurmPriority;

/** Gives each user a fair-share factor from 0 to 1, by Fair Tree or by the classic formula. */
final class FairShareFactors {
  /** The best served last. Of equals, users come before accounts. */
  private static final Comparator<Association> BY_LEVEL =
      (one, other) ->
          one.levelShare == other.levelShare
              ? Boolean.compare(other.isUser, one.isUser)
              : Double.compare(other.levelShare, one.levelShare);

  private final int userCount;
  private int unranked;
  private int rank;

  private FairShareFactors(int userCount) {
    this.userCount = userCount;
    unranked = userCount;
    rank = userCount;
  }

  /** Sets the factor of every user, from the usage at a time. */
  static void refresh(AccountTree tree, SlurmPriority settings, long atMs) {
    double allUsage = sumUsage(tree.root(), atMs);
    if (settings.getClassic()) {
      classic(tree.root(), 1, 1, allUsage, settings.getDampening());
    } else {
      new FairShareFactors(tree.userCount()).rank(levelled(tree.root()), false);
    }
  }

  private static double sumUsage(Association association, long atMs) {
    double sum = association.isUser ? association.usage.at(atMs) : 0;
    for (Association child : association.children) {
      sum += sumUsage(child, atMs);
    }
    association.totalUsage = sum;
    return sum;
  }

  private static double sumShares(List<Association> siblings) {
    long sum = 0;
    for (Association one : siblings) {
      sum += one.settings.getShares();
    }
    return (double) Math.max(1, sum);
  }

  /** An account's sharers, each with its part of their shares over its part of their usage. */
  private static List<Association> levelled(Association account) {
    List<Association> siblings = account.sharers();
    double shares = sumShares(siblings);
    for (Association one : siblings) {
      double share = one.settings.getShares() / shares;
      if (!one.goesByParent() && share == 0) {
        one.levelShare = 0;
      } else if (one.goesByParent() || one.totalUsage == 0) {
        one.levelShare = Double.POSITIVE_INFINITY;
      } else {
        one.levelShare = share / (one.totalUsage / account.totalUsage);
      }
    }
    return siblings;
  }

  /** Ranks users depth first. Tied users share a rank, and tied accounts pool their children. */
  private void rank(List<Association> siblings, boolean firstIsTied) {
    siblings.sort(BY_LEVEL);
    int at = 0;
    while (at < siblings.size()) {
      Association one = siblings.get(at);
      boolean tied = at == 0 ? firstIsTied : siblings.get(at - 1).levelShare == one.levelShare;
      if (one.isUser) {
        rank = tied ? rank : unranked;
        one.fairShare = rank / (double) userCount;
        unranked--;
        at++;
      } else {
        List<Association> pooled = new ArrayList<>();
        for (; at < siblings.size() && siblings.get(at).levelShare == one.levelShare; at++) {
          pooled.addAll(levelled(siblings.get(at)));
        }
        rank(pooled, tied);
      }
    }
  }

  /** Two to the power of minus usage over share, where usage is drawn towards the account's. */
  private static void classic(
      Association account, double share, double usage, double allUsage, int dampening) {
    List<Association> siblings = account.sharers();
    double shares = sumShares(siblings);
    for (Association one : siblings) {
      double part = one.goesByParent() ? 1 : one.settings.getShares() / shares;
      double own = allUsage == 0 ? 0 : one.totalUsage / allUsage;
      double effective = account.parent == null ? own : own + (usage - own) * part;
      if (one.isUser) {
        one.fairShare =
            share * part == 0 ? 0 : StrictMath.pow(2, -effective / (share * part) / dampening);
      } else {
        classic(one, share * part, effective, allUsage, dampening);
      }
    }
  }
}
