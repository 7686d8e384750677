import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.intergrid.server.client.ApiClient;
import org.intergrid.server.client.BrokerException;
import org.intergrid.server.client.Dve;
import org.intergrid.server.client.DveClient;
import org.intergrid.server.client.Job;
import org.intergrid.server.client.JobClient;

/** Takes a server's data folder and a job file, and runs a DVE and that job there. */
public final class CallsServer {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  public static void main(String[] arguments) throws Exception {
    Path data = Path.of(arguments[0]);
    URI server = URI.create(Files.readAllLines(data.resolve("urls")).get(0));
    ApiClient api = new ApiClient(List.of(server), Files.readString(data.resolve("token")), null);

    DveClient dves = new DveClient(api);
    String id = dves.create(Map.of("slots", 4, "duration", "1h")).id();
    Dve dve = dves.await(id, Dve::isRunning, PATIENCE);
    System.out.println(dve.slots() + " slots at " + dve.sites());
    dves.destroy(id);
    System.out.println(dves.await(id, Dve::hasEnded, PATIENCE).outcome());

    JobClient jobs = new JobClient(api);
    Job job = jobs.await(jobs.submit(Path.of(arguments[1])), PATIENCE).get(0);
    System.out.println(job.state() + " at " + job.site());
    try {
      jobs.status("unknown");
    } catch (BrokerException e) {
      System.out.println(e.kind());
    }
  }
}
