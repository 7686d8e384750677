package org.intergrid.cluster.stepped;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.intergrid.engine.Model;

/** Builds a run's model again in each node. It needs a public constructor without parameters. */
public interface ModelSource {
  Model open(List<String> arguments);

  /** Everything that another host needs to build the same model. */
  byte[] pack(List<String> arguments) throws IOException;

  /** Lays out a bundle in an empty folder, and returns the arguments that open it there. */
  List<String> unpack(byte[] bundle, Path folder) throws IOException;
}
