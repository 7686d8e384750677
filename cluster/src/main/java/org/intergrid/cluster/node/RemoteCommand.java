package org.intergrid.cluster.node;

import com.google.protobuf.Message;

/** An actor's command that can cross nodes. Only its protobuf body travels. */
public interface RemoteCommand {
  Message body();
}
