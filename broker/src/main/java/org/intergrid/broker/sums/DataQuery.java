package org.intergrid.broker.sums;

import java.util.List;

/**
 * An input element: a part of a request's data set.
 *
 * @param target a path, a program, or the catalogue's name, which is never contacted
 * @param host the site that a file URL names, if any
 * @param limit the most files to take
 * @param singleCopy if false, a file is processed once at each site that holds it
 */
public record DataQuery(
    int line,
    Scheme kind,
    String target,
    String host,
    List<Condition> conditions,
    int limit,
    boolean singleCopy) {

  /** The URL's scheme. */
  public enum Scheme {
    FILE,
    FILELIST,
    CATALOG,
    COMMAND
  }
}
