package org.intergrid.sim.audit;

import org.intergrid.sim.audit.tables.StringTable;

/** The things of one kind that a gateway has opened and not yet closed. */
final class OpenIds {
  private final String kind;
  private final StringTable<Boolean> ids = new StringTable<>();

  OpenIds(String kind) {
    this.kind = kind;
  }

  void open(String id) {
    ids.put(id, true);
  }

  void close(String id) {
    ids.remove(id);
  }

  void reportLeft(ViolationLog log, String where) {
    log.reportLeft(Invariant.NOTHING_OPEN, ids.keys(), kind + " ", where);
  }
}
