package org.intergrid.sim.scenario.messages;

import java.util.regex.Pattern;

/**
 * The messages that are about one job or request.
 *
 * @param brokered whether it is a broker's job, whose later attempts are {@code ID~2} and so on.
 *     Otherwise such an id is another job's, as when a log uses a number twice.
 */
public record JobTopic(String id, boolean brokered) {
  private static final Pattern LATER_ATTEMPT = Pattern.compile("~[0-9]+");

  /** Takes what {@link MessageSubjects#of} gives. */
  public boolean covers(String subject) {
    return subject.equals(id)
        || (brokered
            && subject.startsWith(id)
            && LATER_ATTEMPT.matcher(subject).region(id.length(), subject.length()).matches());
  }
}
