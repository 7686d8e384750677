package org.intergrid.server.relay;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import org.intergrid.drivers.files.FileStore;
import org.intergrid.server.http.Call;
import org.intergrid.server.http.Json;
import org.intergrid.server.http.Problem;
import org.intergrid.server.http.Reply;

/** Gives a site's agent its leases' inputs, and takes their outputs, a piece in each call. */
record AgentFiles(FileStore files) {
  Reply input(Call call, SiteRelay relay) throws IOException {
    String digest = call.path("digest");
    long offset = bytes(call, "offset");
    // The answer is the same whether or not the file exists, so a digest cannot be probed for.
    if (!relay.awaitsInput(digest)) {
      throw Problem.forbidden("no lease at " + relay.site + " is waiting for that file");
    }
    try (InputStream contents = files.open(digest)) {
      contents.skipNBytes(offset);
      return Reply.bytes(
          200, "application/octet-stream", contents.readNBytes(DriverMessages.CHUNK_BYTES));
    } catch (NoSuchFileException e) {
      throw Problem.notFound("the file is not in this node's store");
    } catch (EOFException e) {
      throw Problem.badRequest("offset: it is beyond the file's end");
    }
  }

  Reply output(Call call, SiteRelay relay) throws IOException {
    byte[] piece = call.body().readAllBytes();
    String digest = call.path("digest");
    String lease = call.query("lease").orElse("");
    if (!AnswerFilter.DIGEST.matcher(digest).matches()) {
      throw Problem.badRequest("a file is named by its SHA-256, in lower-case hexadecimal");
    }
    if (!relay.leases().contains(lease)) {
      throw new Problem(410, relay.site + " has no such lease");
    }
    long received =
        relay.uploadsOf(lease).add(digest, bytes(call, "size"), bytes(call, "offset"), piece);
    return Reply.json(200, Json.object().put("received", received));
  }

  private static long bytes(Call call, String name) {
    String text = call.query(name).orElse("");
    if (!text.matches("[0-9]{1,18}")) {
      throw Problem.badRequest(name + ": give a count of bytes");
    }
    return Long.parseLong(text);
  }
}
