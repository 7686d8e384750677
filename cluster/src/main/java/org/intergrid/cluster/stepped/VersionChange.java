package org.intergrid.cluster.stepped;

import com.google.protobuf.Message;
import java.util.List;
import java.util.Optional;

/** What it takes to judge whether this version can finish a run that another began. */
public interface VersionChange {
  /** Further arguments for the model that may make it decide as a version did, to try in turn. */
  List<List<String>> argumentsToTry(String version);

  /** What an event decides that shows in the results, in a form that no version changes. */
  Optional<Message> decisionIn(Message event);
}
