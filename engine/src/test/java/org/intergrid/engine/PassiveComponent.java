package org.intergrid.engine;

import org.intergrid.protocol.Component;
import org.intergrid.protocol.Context;
import org.intergrid.protocol.time.Times;

/** A component that acts only on messages: it never wakes, and no run waits for it. */
public abstract class PassiveComponent implements Component {
  @Override
  public void onWake(Context context) {}

  @Override
  public long nextWakeMs() {
    return Times.NEVER;
  }

  @Override
  public boolean busy() {
    return false;
  }
}
