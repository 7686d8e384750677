package org.intergrid.drivers.qemu;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The checked local copies of an image's files. Without a kernel, the disk boots by itself.
 *
 * @param format the disk's, as QEMU names it; it is never guessed from the contents
 */
record ImageFiles(Path disk, String format, @Nullable Path kernel, @Nullable Path initrd) {}
