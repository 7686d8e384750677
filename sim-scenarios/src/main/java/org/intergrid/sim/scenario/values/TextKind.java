package org.intergrid.sim.scenario.values;

/** Values that are text. */
public enum TextKind implements ValueKind<String> {
  /** Trimmed and normalised, as {@link Field#text} gives it. */
  TEXT,
  /** Exactly as written. */
  VERBATIM,
  /** Text that can stand in ids, paths and dotted keys. */
  NAME;

  /** The characters that separate the parts of ids and paths, which no name may contain. */
  public static final String RESERVED = "/#>.*|:";

  public static final int LONGEST_NAME = 200;

  @Override
  public String read(Field field) {
    if (this == NAME) {
      return checkedName(field);
    }
    return this == VERBATIM ? field.verbatim() : field.text();
  }

  private static String checkedName(Field field) {
    String name = field.text();
    if (name.isEmpty() || name.length() > LONGEST_NAME) {
      throw field.bad("a name has from 1 to " + LONGEST_NAME + " characters");
    }
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (Character.isISOControl(c)) {
        throw field.bad("a name may not contain a line break, a tab or another control character");
      } else if (RESERVED.indexOf(c) >= 0) {
        throw field.bad("'" + name + "' contains '" + c + "'; names may not contain / # > . * | :");
      }
    }
    return name;
  }
}
