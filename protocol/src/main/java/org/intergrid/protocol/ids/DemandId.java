package org.intergrid.protocol.ids;

/**
 * Names one search for slots: {@code HOLDER|DVE|NUMBER}. A grid's name never contains a bar, but a
 * DVE's id may.
 */
public record DemandId(String text) {
  /**
   * Builds an id.
   *
   * @param holder the grid of the DVE Manager
   * @param number how many demands the DVE has made before this one
   */
  public static DemandId of(String holder, String dveId, int number) {
    return new DemandId(holder + "|" + dveId + "|" + number);
  }

  /** The id of the DVE that the demand is for, or empty if the text has fewer than two bars. */
  public String dveId() {
    int first = text.indexOf('|');
    int last = text.lastIndexOf('|');
    return first == last ? "" : text.substring(first + 1, last);
  }

  /** Whether the id is one that this grid's DVE Manager may give to a demand. */
  public boolean belongsTo(String holder) {
    return text.startsWith(holder + "|");
  }

  @Override
  public String toString() {
    return text;
  }
}
