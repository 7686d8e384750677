package org.intergrid.server;

import com.typesafe.config.Config;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.intergrid.cluster.live.ShardedHost;
import org.intergrid.cluster.node.ChildMain;
import org.intergrid.cluster.node.Node;
import org.intergrid.cluster.node.NodeProgram;
import org.jspecify.annotations.Nullable;

/** What each JVM of {@code serve --nodes} runs. */
public final class ChildNode implements NodeProgram {
  private volatile @Nullable ServerNode server;

  @Override
  public Config config() {
    return ShardedHost.config();
  }

  @Override
  public void start(Node node, int index, List<String> arguments) {
    ServeOptions options = ServeOptions.fromText(arguments.get(0));
    ServerNode started = new ServerNode(options, new ScenarioModel(options), node);
    server = started;
    try {
      started
          .start(index)
          .thenAccept(url -> DataFolder.publish(options.readyFile(index), url))
          .exceptionally(
              failure -> {
                ChildMain.fail(Objects.requireNonNullElse(failure.getCause(), failure));
                return null;
              });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void stop() {
    ServerNode started = server;
    if (started != null) {
      started.close();
    }
  }
}
