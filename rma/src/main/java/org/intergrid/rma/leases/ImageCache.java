package org.intergrid.rma.leases;

import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.intergrid.protocol.wire.Image;

/** The images that a site keeps. The least recently used goes first. */
public final class ImageCache {
  private final Map<String, Image> images = new LinkedHashMap<>();

  boolean has(Image image) {
    return Objects.equals(image, images.get(image.getName()));
  }

  public void use(Image image, long capacityBytes) {
    images.remove(image.getName());
    images.put(image.getName(), image);
    long bytes = images.values().stream().mapToLong(Image::getSizeBytes).sum();
    for (Iterator<Image> oldest = images.values().iterator();
        bytes > capacityBytes;
        oldest.remove()) {
      bytes -= oldest.next().getSizeBytes();
    }
  }

  public Collection<Image> oldestFirst() {
    return images.values();
  }
}
