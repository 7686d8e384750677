package org.intergrid.sim.scenario.policies;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.sim.scenario.values.PolicyKind;

/** Finds the policies in users' jars. A jar's code runs with all the rights of this process. */
public final class Plugins {
  private Plugins() {}

  /** The built-in policies, and those in these jars. */
  public static Policies load(List<Path> jars) {
    return load(jars, List.of());
  }

  /** The same, with policies that a program has made itself. */
  public static Policies load(List<Path> jars, List<Policy<?>> given) {
    if (jars.isEmpty() && given.isEmpty()) {
      return Policies.builtIn();
    }
    List<URL> urls = new ArrayList<>();
    List<List<String>> classes = new ArrayList<>();
    for (Path jar : jars) {
      try (JarFile file = new JarFile(jar.toFile())) {
        urls.add(jar.toUri().toURL());
        classes.add(file.stream().map(JarEntry::getName).sorted().toList());
      } catch (IOException e) {
        throw bad(jar, Files.exists(jar) ? "not a jar: " + e.getMessage() : "no such file");
      }
    }
    // It stays open for as long as the policies are in use, which is the life of the process.
    ClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), Plugins.class.getClassLoader());
    List<Policy<?>> extra = new ArrayList<>();
    for (int i = 0; i < jars.size(); i++) {
      extra.addAll(search(jars.get(i), classes.get(i), loader));
    }
    Policies policies = new Policies(loader, given, extra);
    try {
      PolicyKind.ALL.forEach(kind -> kind.among(policies));
    } catch (IllegalArgumentException | ServiceConfigurationError | LinkageError e) {
      String names = jars.stream().map(Path::toString).collect(Collectors.joining(", "));
      throw new BadInput(jars.isEmpty() ? "policy" : names, 0, String.valueOf(e.getMessage()));
    }
    return policies;
  }

  /** A jar that lists its policies as services is taken at its word; any other is searched. */
  private static List<Policy<?>> search(Path jar, List<String> entries, ClassLoader loader) {
    for (PolicyKind<?> kind : PolicyKind.ALL) {
      if (entries.contains("META-INF/services/" + kind.type().getName())) {
        return List.of();
      }
    }
    List<Policy<?>> found = new ArrayList<>();
    String trouble = "; a policy is a public class, with a public constructor that takes nothing";
    for (String entry : entries) {
      if (entry.endsWith(".class") && !entry.contains("-")) {
        String name = entry.substring(0, entry.length() - ".class".length()).replace('/', '.');
        try {
          Class<?> type = Class.forName(name, false, loader);
          if (isPolicy(type) && type.getClassLoader() == loader) {
            found.add((Policy<?>) type.getConstructor().newInstance());
          }
        } catch (InvocationTargetException e) {
          throw bad(jar, "the constructor of " + name + " threw " + e.getCause());
        } catch (ReflectiveOperationException | LinkageError e) {
          // The class may be no policy at all, so this matters only if none is found.
          trouble = "; " + name + " cannot be made: " + e;
        }
      }
    }
    if (found.isEmpty()) {
      throw bad(jar, "holds no policy" + trouble);
    }
    return found;
  }

  private static boolean isPolicy(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && !Modifier.isAbstract(type.getModifiers())
        && PolicyKind.ALL.stream().anyMatch(kind -> kind.type().isAssignableFrom(type));
  }

  private static BadInput bad(Path jar, String problem) {
    return new BadInput(jar.toString(), 0, problem);
  }
}
