package org.intergrid.cli.slurm;

import java.nio.file.Path;
import java.util.Optional;

/** The files that describe one cluster. */
public record SlurmExports(Path conf, Optional<Path> associations, Optional<Path> qos) {}
