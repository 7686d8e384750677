package org.intergrid.sim.scenario.values;

/** Mappings whose keys the user chooses. Their readers go through {@link Section#fields}. */
public enum OpenMappingKind implements ValueKind<Section> {
  MAPPING_OF_TEXTS,
  MAPPING_OF_MAPPINGS,
  ANY_MAPPING;

  @Override
  public Section read(Field field) {
    return field.openSection();
  }
}
