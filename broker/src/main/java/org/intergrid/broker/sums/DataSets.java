package org.intergrid.broker.sums;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.intergrid.broker.catalogue.DataFile;
import org.intergrid.text.Wildcards;

/** Finds the files that an input element means. It reads no file and contacts no host. */
public final class DataSets {
  private final Map<String, DataFile> known = new LinkedHashMap<>();
  private final Map<String, String> lists;

  private DataSets(List<DataFile> files, Map<String, String> lists) {
    files.forEach(file -> known.put(file.name(), file));
    this.lists = lists;
  }

  /** Over the files of a replica catalogue. */
  public static DataSets of(List<DataFile> files) {
    return new DataSets(files, Map.of());
  }

  /** Also over the text of each of {@link SumsRequest#fileLists}, by its path. */
  public static DataSets of(List<DataFile> files, Map<String, String> lists) {
    return new DataSets(files, lists);
  }

  /** Throws {@link IllegalArgumentException} with the cause. */
  List<DataFile> find(DataQuery query) {
    Stream<DataFile> files =
        switch (query.kind()) {
          case CATALOG ->
              known.values().stream()
                  .filter(file -> query.conditions().stream().allMatch(is -> is.holdsFor(file)));
          case FILE -> named(query.target(), query.host());
          case FILELIST -> listed(query.target());
          case COMMAND ->
              throw new IllegalArgumentException(
                  "the broker runs no program to find files; run '%s' yourself, and name its output as filelist:PATH"
                      .formatted(query.target()));
        };
    return files
        .distinct()
        .flatMap(file -> query.singleCopy() ? Stream.of(file) : copies(file))
        .limit(query.limit())
        .toList();
  }

  private static Stream<DataFile> copies(DataFile file) {
    return file.sites().isEmpty()
        ? Stream.of(file)
        : file.sites().stream().map(site -> file.onlyAt(List.of(site)));
  }

  private Stream<DataFile> listed(String path) {
    String list = lists.get(path);
    if (list == null) {
      throw new IllegalArgumentException(
          "the file list " + path + " did not come with the request");
    }
    return list.lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .flatMap(
            line -> {
              // STAR's lists may give a count of events after each name.
              FileUrl url = FileUrl.parse(line.replaceFirst("\\s\\d{1,18}$", "").strip());
              return named(url.path(), url.host());
            });
  }

  private Stream<DataFile> named(String path, String host) {
    Stream<DataFile> files =
        Wildcards.isPattern(path)
            ? known.values().stream().filter(file -> Wildcards.matches(path, file.name()))
            : Stream.of(known.getOrDefault(path, new DataFile(path, List.of(), Map.of())));
    return host.isEmpty() ? files : files.flatMap(file -> at(host, file, path));
  }

  private static Stream<DataFile> at(String host, DataFile file, String asked) {
    List<String> sites = file.sites().stream().filter(site -> site.endsWith("/" + host)).toList();
    if (sites.isEmpty() && !Wildcards.isPattern(asked)) {
      throw new IllegalArgumentException(
          "the replica catalogue has no copy of " + asked + " at a site named " + host);
    }
    return sites.isEmpty() ? Stream.empty() : Stream.of(file.onlyAt(sites));
  }
}
