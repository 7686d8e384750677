package org.intergrid.drivers.host;

import java.util.concurrent.ThreadFactory;

/** Background threads, which must not keep a stopping process alive. */
public final class Daemons {
  private Daemons() {}

  public static ThreadFactory named(String name) {
    return work -> {
      Thread daemon = new Thread(work, name);
      daemon.setDaemon(true);
      return daemon;
    };
  }

  public static Thread start(String name, Runnable work) {
    Thread daemon = named(name).newThread(work);
    daemon.start();
    return daemon;
  }
}
