package org.intergrid.server.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Names DVEs. An id is a function of the grid, the caller and the idempotency key, so a repeated
 * request meets its DVE on whichever node it arrives. Its first part tells the grid.
 */
public final class DveIds {
  private final List<String> grids;
  private final Map<String, List<String>> byPrefix;

  public DveIds(List<String> grids) {
    this.grids = grids;
    byPrefix = grids.stream().collect(Collectors.groupingBy(DveIds::prefix));
  }

  public static String of(String grid, String caller, String key) {
    return prefix(grid) + HexFormat.of().formatHex(digest(grid, caller, key), 0, 12);
  }

  /** The grids that may have a DVE. Those of scripts, workloads and brokers can be in any. */
  public List<String> gridsOf(String id) {
    return id.matches("\\p{XDigit}{4}-\\p{XDigit}{24}")
        ? byPrefix.getOrDefault(id.substring(0, 5), grids)
        : grids;
  }

  private static String prefix(String grid) {
    return HexFormat.of().formatHex(digest(grid), 0, 2) + "-";
  }

  public static byte[] digest(String... parts) {
    MessageDigest sha = DigestUtils.getSha256Digest();
    for (String part : parts) {
      sha.update((part.length() + ":" + part).getBytes(UTF_8));
    }
    return sha.digest();
  }
}
