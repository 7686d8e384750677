package org.intergrid.rma.leases;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.intergrid.protocol.wire.Image;
import org.junit.jupiter.api.Test;

class ImageCacheTest {
  private static Image image(String name, long bytes) {
    return Image.newBuilder().setName(name).setSizeBytes(bytes).build();
  }

  @Test
  void theLeastRecentlyUsedImageGoesFirst() {
    ImageCache cache = new ImageCache();
    for (String name : List.of("a", "b", "a", "c")) {
      cache.use(image(name, 4), 10);
    }
    assertThat(cache.oldestFirst()).extracting(Image::getName).containsExactly("a", "c");
    assertThat(cache.has(image("a", 5))).as("another image under the same name").isFalse();
  }
}
