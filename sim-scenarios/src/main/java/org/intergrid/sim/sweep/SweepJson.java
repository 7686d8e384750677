package org.intergrid.sim.sweep;

import tools.jackson.databind.json.JsonMapper;

/** How runs and their results travel to workers and to disk. */
final class SweepJson {
  static final JsonMapper MAPPER = new JsonMapper();

  private SweepJson() {}
}
