package org.intergrid.server.jobs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.intergrid.broker.language.OutputNames;
import org.intergrid.broker.wire.BrokerConfig;
import org.intergrid.broker.wire.Creation;
import org.intergrid.broker.wire.JobNotice;
import org.intergrid.broker.wire.JobRecord;
import org.intergrid.broker.wire.Notification;
import org.intergrid.broker.wire.StagedFile;
import org.intergrid.drivers.files.FolderFileStore;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.wire.SandboxFile;
import org.intergrid.server.client.ApiClient;

/** Sends a done job's output on to the URLs that its file names. */
record OutputSender(BrokerConfig config, FolderFileStore files) {
  /** The notice says how far it came. It is marked as passing if the rest is to be tried again. */
  JobNotice send(JobRecord job) {
    JobNotice.Builder notice =
        JobNotice.newBuilder()
            .setId(job.getOrder().getId())
            .setAttempt(job.getAttempt())
            .setKind(Notification.JOB_OUTPUT_TRANSFERRED);
    int sent = 0;
    List<String> kept = new ArrayList<>();
    for (StagedFile output : job.getOrder().getDescription().getOutputsList()) {
      for (SandboxFile file : job.getOutput().getFilesList()) {
        String url = target(output, file.getName());
        String delivery = file.getName() + " to " + url;
        try {
          if (job.getDeliveredList().contains(delivery)) {
            sent++;
          } else if (!url.isEmpty() && write(url, file, output.getCreation())) {
            sent++;
            if (output.getCreation() != Creation.OVERWRITE) {
              notice.addDelivered(delivery);
            }
          } else if (!url.isEmpty()) {
            kept.add("; " + url + " exists, and is not overwritten");
          }
        } catch (IOException | BadInput e) {
          return notice.setPassing(true).setRemark(url + ": " + AllowedHosts.causeOf(e)).build();
        }
      }
    }
    return notice
        .clearDelivered()
        .setRemark(sent + " sent on" + String.join("", kept.stream().limit(5).toList()))
        .build();
  }

  /** Returns false if the file at the URL had to be left alone. */
  private boolean write(String url, SandboxFile file, Creation creation) throws IOException {
    AllowedHosts hosts = new AllowedHosts(config.getAllowedHostsList());
    Path contents = files.path(file.getDigest());
    if (creation == Creation.DONT_OVERWRITE) {
      return hosts.putIfAbsent(url, contents);
    } else if (creation == Creation.APPEND) {
      hosts.append(url, contents, files, config.getOutputQuotaBytes());
    } else {
      hosts.put(url, contents);
    }
    return true;
  }

  /** Where a file goes by one entry of its job's outputs, or "" if not by that one. */
  private static String target(StagedFile output, String name) {
    String location = output.getLocation();
    boolean exact = output.getName().equals(name);
    if (location.isEmpty() || !OutputNames.covers(output.getName(), name)) {
      return "";
    } else if (exact && !location.endsWith("/")) {
      return location;
    }
    String folder =
        location.endsWith("/" + output.getName())
            ? location.substring(0, location.length() - output.getName().length())
            : location + (location.endsWith("/") ? "" : "/");
    return folder + ApiClient.escape(name).replace("%2F", "/");
  }
}
