package org.intergrid.sim.workload.sacct;

import java.util.List;
import org.intergrid.sim.workload.log.UnreadableRecord;

/**
 * Where a record has one kind of value.
 *
 * @param place negative if the log lacks the column
 * @param cuts whether the log is a table, in which a value that ends in a plus was cut short
 */
record SacctColumn(String name, int place, boolean cuts) {
  /** The first of these that the log has. */
  static SacctColumn of(SacctColumns columns, String... names) {
    return new SacctColumn(names[0], columns.place(names), columns.cutsValues());
  }

  boolean exists() {
    return place >= 0;
  }

  /** The value, of which the beginning will do. */
  String startIn(List<String> values) {
    return exists() ? values.get(place) : "";
  }

  /** The whole value. */
  String in(List<String> values) {
    String value = startIn(values);
    if (cuts && value.endsWith("+")) {
      throw new UnreadableRecord(
          name,
          value,
          "was cut short by sacct; export with sacct -P, or widen the column as in -o "
              + name
              + "%60");
    }
    return value;
  }
}
