package org.intergrid.engine;

import com.google.protobuf.Message;

/** A message from the workload to a component. It is exempt from delay and faults. */
public record Feed(long atMs, Message payload) {}
