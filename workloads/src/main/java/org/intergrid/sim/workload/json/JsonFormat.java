package org.intergrid.sim.workload.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.text.Normalizer;
import java.util.Objects;
import org.apache.commons.io.input.BOMInputStream;
import org.intergrid.protocol.BadInput;
import org.intergrid.sim.workload.log.Arena;
import org.intergrid.sim.workload.log.Cells;
import org.intergrid.sim.workload.log.Lines;
import org.intergrid.sim.workload.log.LogBuilder;
import org.intergrid.sim.workload.log.LogFormat;
import org.intergrid.sim.workload.log.TraceLimits;
import org.intergrid.sim.workload.log.TraceLog;
import org.intergrid.sim.workload.log.UnreadableRecord;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;

/**
 * An object with a list of {@code jobs}, from {@code sacct --json} or for Batsim, read a job at a
 * time.
 */
public final class JsonFormat implements LogFormat {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(TraceLimits.JSON_DEPTH)
                  .maxStringLength(TraceLimits.LINE_BYTES)
                  .build())
          .build();

  private final String file;
  private final SacctJsonJobs sacctJobs = new SacctJsonJobs();
  private final Arena arena = Arena.scratch();
  private final BatsimJobs batsimJobs = new BatsimJobs(arena);
  private final BatsimProfiles profiles = new BatsimProfiles(arena);
  private boolean hasJobs;
  private boolean batsim;

  public JsonFormat(String file) {
    this.file = file;
  }

  @Override
  public TraceLog read(Lines lines, LogBuilder log) throws IOException {
    Reader text =
        new InputStreamReader(BOMInputStream.builder().setInputStream(lines.whole()).get(), UTF_8);
    try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
      readObjects(parser, log);
    }
    if (!hasJobs) {
      throw new BadInput(
          file,
          0,
          "is JSON with no list of 'jobs', so it is neither from sacct --json nor a Batsim workload");
    }
    if (batsim) {
      batsimJobs.addTo(log, profiles);
      return log.build("batsim", false);
    }
    log.skipDuplicates();
    return log.build("sacct", true);
  }

  /** Exports that were joined are several objects in a row. */
  private void readObjects(JsonParser parser, LogBuilder log) throws IOException {
    try {
      while (parser.nextToken() != null) {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
          throw new UnreadableRecord("something other than an object follows the first one");
        }
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
          parser.nextToken();
          readMember(name, parser, log);
        }
      }
    } catch (JacksonIOException e) {
      throw Objects.requireNonNull(e.getCause());
    } catch (JacksonException e) {
      throw new BadInput(
          file,
          parser.currentLocation().getLineNr(),
          "the JSON is damaged, cut short or past a limit: "
              + e.getOriginalMessage()
                  .replaceAll(
                      "(?s)( \\((start marker|for \\w+ starting) at |: enable `|, from `).*", "")
                  .replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?"));
    } catch (UnreadableRecord problem) {
      throw new BadInput(file, line(parser), String.valueOf(problem.getMessage()));
    }
  }

  private void readMember(String name, JsonParser parser, LogBuilder log) {
    if (name.equals("jobs") && parser.currentToken() == JsonToken.START_ARRAY) {
      hasJobs = true;
      for (long count = 1; parser.nextToken() != JsonToken.END_ARRAY; count++) {
        readJob(count, parser, log);
      }
    } else if (name.equals("profiles") && parser.currentToken() == JsonToken.START_OBJECT) {
      for (String profile = parser.nextName(); profile != null; profile = parser.nextName()) {
        parser.nextToken();
        profiles.add(Normalizer.normalize(profile, Normalizer.Form.NFC), new JsonValues(parser));
      }
    } else if (name.equals("nb_res")) {
      batsim = true;
      log.systemSlots(Math.max(0, Cells.count(name, new JsonValues(parser).text(""))));
    } else {
      parser.skipChildren();
    }
  }

  private void readJob(long count, JsonParser parser, LogBuilder log) {
    long line = line(parser);
    JsonValues job = new JsonValues(parser);
    batsim |= job.has("subtime");
    try {
      if (batsim) {
        batsimJobs.add(line, job);
      } else {
        log.add(line, sacctJobs.read(job, log.dates()));
      }
    } catch (UnreadableRecord problem) {
      // All the jobs may be on one line.
      log.refuse(
          line, 1, new UnreadableRecord("entry " + count + " of 'jobs': " + problem.getMessage()));
    }
  }

  private static long line(JsonParser parser) {
    return parser.currentTokenLocation().getLineNr();
  }
}
