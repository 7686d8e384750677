package org.intergrid.broker.language;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.intergrid.broker.sums.SumsJobs;
import org.intergrid.broker.sums.SumsReader;
import org.intergrid.broker.sums.SumsRequest;
import org.intergrid.broker.text.SourceText;
import org.intergrid.broker.text.XmlElement;
import org.intergrid.broker.text.XmlReader;
import org.intergrid.broker.wire.JobDescription;
import org.intergrid.protocol.BadInput;

/** Reads a job file in any of the languages, which it tells apart by content. */
public final class JobFiles {
  /** Gives the files that a job file names: the nodes of a DAG, or lists of data files. */
  public interface Includes {
    /** Throws an exception whose message says why the file cannot be had. */
    SourceText read(String path) throws IOException;
  }

  /** Makes jobs of a STAR request, given the text of its file lists by path. */
  public interface Splitting {
    List<JobDescription> split(SumsRequest request, Map<String, String> lists);
  }

  private JobFiles() {}

  /**
   * The file's jobs, each after those that it depends on.
   *
   * @param entities values for an XML template
   * @throws BadInput with the file, the line and the cause
   */
  public static List<JobDescription> read(
      SourceText source, Map<String, String> entities, Includes includes, Splitting splitting) {
    if (source.text().isBlank()) {
      throw source.error(1, "the file is empty; describe a job in JDL, JSDL or STAR's XML");
    }
    if (!source.text().stripLeading().startsWith("<")) {
      return new JdlReader(includes).read(source);
    }
    XmlElement root = XmlReader.read(source, entities);
    if (!root.name().equals("job")) {
      return JsdlReader.read(root);
    }
    SumsRequest request = SumsReader.read(root);
    Map<String, String> lists = new HashMap<>();
    for (String path : request.fileLists()) {
      try {
        lists.put(path, includes.read(path).text());
      } catch (IOException ignored) {
        // Only splitting needs the list, and it refuses one that is missing, with its line.
      }
    }
    return splitting.split(request, lists);
  }

  /** Reads without a catalogue, so one entry stands for all the jobs over a data set. */
  public static List<JobDescription> read(
      SourceText source, Map<String, String> entities, Includes includes) {
    return read(source, entities, includes, (request, lists) -> SumsJobs.describe(request));
  }

  /** Reads a job file that names no other file. */
  public static List<JobDescription> read(SourceText source) {
    return read(
        source,
        Map.of(),
        path -> {
          throw new IOException("it was not sent with the description");
        });
  }
}
