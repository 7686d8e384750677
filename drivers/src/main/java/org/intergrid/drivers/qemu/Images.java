package org.intergrid.drivers.qemu;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.intergrid.drivers.files.FolderFileStore;
import org.intergrid.drivers.host.Disk;
import org.jspecify.annotations.Nullable;

/**
 * The site's image repository, and a cache of it by digest. The image NAME is NAME.qcow2 or
 * NAME.raw, with NAME.kernel and NAME.initrd if it has them. Only listed files are ever asked for.
 */
final class Images {
  private static final Pattern LINE =
      Pattern.compile("([0-9a-fA-F]{64}) [ *]?(?:\\./)?(\\w[\\w.+-]*)");
  private static final List<String> FORMATS = List.of("qcow2", "raw");
  private static final int MAX_LIST_BYTES = 4 << 20;
  private static final int TIMEOUT_MS = 30_000;

  private final QemuSettings settings;
  private final Path base;
  private final Path cache;
  private final Map<String, Object> fetches = new ConcurrentHashMap<>();

  Images(QemuSettings settings, Path base, Path cache) {
    this.settings = settings;
    this.base = base;
    this.cache = cache.toAbsolutePath();
  }

  static boolean isUrl(String repository) {
    return repository.startsWith("http://") || repository.startsWith("https://");
  }

  List<String> names() throws IOException {
    return names(digests());
  }

  private static List<String> names(Map<String, String> digests) {
    return digests.keySet().stream()
        .filter(file -> FORMATS.stream().anyMatch(format -> file.endsWith("." + format)))
        .map(file -> file.substring(0, file.lastIndexOf('.')))
        .distinct()
        .toList();
  }

  ImageFiles fetch(String name) throws IOException {
    Map<String, String> digests = digests();
    for (String format : FORMATS) {
      Path disk = cached(name + "." + format, digests);
      if (disk != null) {
        return new ImageFiles(
            disk, format, cached(name + ".kernel", digests), cached(name + ".initrd", digests));
      }
    }
    String problem =
        name.isEmpty() ? "the request names no image" : "there is no image '" + name + "'";
    throw new IOException(problem + "; the site has: " + String.join(", ", names(digests)));
  }

  /** Null if the repository does not list it. */
  private @Nullable Path cached(String file, Map<String, String> digests) throws IOException {
    String digest = digests.get(file);
    if (digest == null) {
      return null;
    }
    Path copy = cache.resolve(digest);
    synchronized (fetches.computeIfAbsent(digest, unused -> new Object())) {
      if (!Files.exists(copy)) {
        Path incoming = cache.resolve("incoming-" + digest);
        Disk.deleteTree(incoming);
        try (InputStream in = open(file)) {
          String found = new FolderFileStore(incoming).put(in, settings.maxImageBytes()).digest();
          if (!found.equals(digest)) {
            throw new IOException("its SHA-256 is " + found + ", and should be " + digest);
          }
          Disk.commit(incoming.resolve(digest), copy);
        } catch (IOException e) {
          throw new IOException("could not fetch " + file + ": " + Disk.causeOf(e), e);
        } finally {
          Disk.deleteTree(incoming);
        }
      }
    }
    return copy;
  }

  private Map<String, String> digests() throws IOException {
    Map<String, String> digests = new TreeMap<>();
    try (InputStream in =
        settings.checksums().isEmpty()
            ? open("SHA256SUMS")
            : Files.newInputStream(base.resolve(settings.checksums()))) {
      String list = new String(in.readNBytes(MAX_LIST_BYTES), UTF_8).replace("\ufeff", "");
      list.lines()
          .map(line -> LINE.matcher(line.strip()))
          .filter(Matcher::matches)
          .forEach(line -> digests.put(line.group(2), line.group(1).toLowerCase(Locale.ROOT)));
    } catch (IOException e) {
      throw new IOException("could not read the list of images: " + Disk.causeOf(e), e);
    }
    return digests;
  }

  private InputStream open(String file) throws IOException {
    String repository = settings.repository();
    if (!isUrl(repository)) {
      return Files.newInputStream(base.resolve(repository).resolve(file));
    }
    String url = repository + (repository.endsWith("/") ? "" : "/") + file;
    URLConnection connection = URI.create(url).toURL().openConnection();
    connection.setConnectTimeout(TIMEOUT_MS);
    connection.setReadTimeout(TIMEOUT_MS);
    try {
      return connection.getInputStream();
    } catch (FileNotFoundException e) {
      throw new IOException("the repository has no " + file, e);
    }
  }
}
