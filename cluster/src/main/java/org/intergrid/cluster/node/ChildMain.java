package org.intergrid.cluster.node;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.intergrid.cluster.journal.Database;
import org.intergrid.cluster.wire.NodeLaunch;
import org.intergrid.cluster.wire.NodeOrder;
import org.slf4j.LoggerFactory;

/**
 * A child JVM. It takes orders on standard input and answers in lines on standard output. However
 * its launcher ends, that input closes, and the child halts.
 */
public final class ChildMain {
  static final String LISTENING = "intergrid-listening ";
  static final String UP = "intergrid-up";
  static final String FAILED = "intergrid-failed ";

  private static final int COULD_NOT_FINISH = 3;
  private static final PrintStream LAUNCHER =
      new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);

  private final BlockingQueue<NodeOrder> orders = new LinkedBlockingQueue<>();

  private final CompletableFuture<Node> started = new CompletableFuture<>();

  private ChildMain() {}

  public static void main(String[] unused) {
    // Whatever a plug-in prints belongs in the log.
    System.setOut(System.err);
    ChildMain child = new ChildMain();
    new Thread(child::listen, "launcher-orders").start();
    try {
      child.run();
    } catch (Throwable failure) {
      fail(failure);
    }
  }

  /** Ends this JVM, and tells the launcher why. Any thread may call it. */
  public static void fail(Throwable failure) {
    LoggerFactory.getLogger(ChildMain.class).error("The node failed", failure);
    LAUNCHER.println(FAILED + FailureText.of("", failure).replace('\n', ' '));
    Runtime.getRuntime().halt(COULD_NOT_FINISH);
  }

  private void listen() {
    try {
      NodeOrder order = NodeOrder.parseDelimitedFrom(System.in);
      for (; order != null; order = NodeOrder.parseDelimitedFrom(System.in)) {
        if (order.hasGone()) {
          // This cannot wait its turn: a program that is starting may be waiting for the dead node
          // to go.
          Endpoint dead = Endpoint.parse(order.getGone());
          started.thenAccept(node -> node.expel(dead));
        } else {
          orders.add(order);
        }
      }
    } catch (IOException e) {
      // A broken pipe means what a closed one does.
    } finally {
      Runtime.getRuntime().halt(COULD_NOT_FINISH);
    }
  }

  private void run() throws InterruptedException {
    NodeLaunch launch = orders.take().getLaunch();
    NodeLog.writeTo(Path.of(launch.getLogFile()));
    NodeProgram program = NodeProgram.instantiate(launch.getProgram(), NodeProgram.class);
    Node node = new Node(settings(launch), program.config());
    node.system().getWhenTerminated().thenRun(() -> Runtime.getRuntime().halt(0));
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  program.stop();
                  node.close();
                }));
    akka.cluster.Cluster.get(node.system()).registerOnMemberUp(() -> LAUNCHER.println(UP));
    akka.cluster.Cluster.get(node.system()).registerOnMemberRemoved(ChildMain::haltSoon);
    started.complete(node);
    LAUNCHER.println(LISTENING + node.endpoint());
    while (true) {
      NodeOrder order = orders.take();
      switch (order.getOrderCase()) {
        case JOIN -> {
          node.join(order.getJoin().getAddressesList().stream().map(Endpoint::parse).toList());
          program.start(node, launch.getIndex(), launch.getArgumentsList());
        }

        default -> System.exit(0);
      }
    }
  }

  /** One stuck actor keeps an actor system from ending, and the launcher would wait for ever. */
  private static void haltSoon() {
    CompletableFuture.delayedExecutor(Node.LEAVING_SECONDS, TimeUnit.SECONDS, Runnable::run)
        .execute(
            () -> {
              LoggerFactory.getLogger(ChildMain.class)
                  .warn("This node is out of the cluster, and halts with actors still running");
              Runtime.getRuntime().halt(0);
            });
  }

  private static NodeSettings settings(NodeLaunch launch) {
    return new NodeSettings(
        new Endpoint(launch.getHost(), launch.getPort()),
        launch.getCerts().isEmpty() ? null : Path.of(launch.getCerts()),
        launch.getJournalUrl().isEmpty()
            ? null
            : new Database(
                launch.getJournalUrl(), launch.getJournalUser(), launch.getJournalPassword()));
  }
}
