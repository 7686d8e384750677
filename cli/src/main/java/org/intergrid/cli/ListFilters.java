package org.intergrid.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The filters of a listing, of which those whose flags were not given are left out. */
final class ListFilters {
  private final Map<String, String> given = new LinkedHashMap<>();

  ListFilters and(String name, @Nullable String value) {
    if (value != null) {
      given.put(name, value);
    }
    return this;
  }

  Map<String, String> toMap() {
    return given;
  }
}
