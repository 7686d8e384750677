package org.intergrid.sim.report;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Joins a JavaScript module and all that it imports into one script, because a browser loads no
 * modules from local files. Each keeps a scope of its own. It knows only the forms that reports
 * use: named imports without cycles, and exported declarations, each at the start of a line.
 */
final class ScriptBundle {
  private static final Pattern IMPORT = Pattern.compile("import (\\{[^}]*}) from '([^']+)';");
  private static final Pattern EXPORT =
      Pattern.compile("export (?:async )?(?:const|function|class) (\\w+)");

  private final Class<?> owner;
  private final Set<URI> added = new HashSet<>();
  private final StringBuilder script = new StringBuilder("'use strict';\nconst modules = {};\n");

  private ScriptBundle(Class<?> owner) {
    this.owner = owner;
  }

  /** The entry module is a resource beside its owner. */
  static String of(Class<?> owner, String entry) throws IOException {
    ScriptBundle bundle = new ScriptBundle(owner);
    bundle.add(URI.create("/" + owner.getPackageName().replace('.', '/') + "/" + entry));
    return bundle.script.toString();
  }

  private void add(URI module) throws IOException {
    if (!added.add(module)) {
      return;
    }
    StringBuilder body = new StringBuilder();
    List<String> exported = new ArrayList<>();
    for (String line : read(module).split("\n", -1)) {
      if (line.startsWith("import ")) {
        Matcher found = match(IMPORT, line);
        URI needed = module.resolve(found.group(2));
        add(needed);
        body.append("const " + found.group(1) + " = modules['" + needed + "'];");
      } else if (line.startsWith("export ")) {
        exported.add(match(EXPORT, line).group(1));
        body.append(line.substring("export ".length()));
      } else {
        body.append(line);
      }
      body.append('\n');
    }
    script.append("modules['" + module + "'] = (() => {\n").append(body);
    script.append("return {" + String.join(", ", exported) + "};\n})();\n");
  }

  private static Matcher match(Pattern form, String line) {
    Matcher found = form.matcher(line);
    if (!found.lookingAt()) {
      throw new IllegalStateException("a report's script cannot use this form: " + line);
    }
    return found;
  }

  private String read(URI module) throws IOException {
    String path = module.getPath();
    try (InputStream bytes = Objects.requireNonNull(owner.getResourceAsStream(path), path)) {
      return new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
