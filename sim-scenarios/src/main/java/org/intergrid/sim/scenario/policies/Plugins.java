package org.intergrid.sim.scenario.policies;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.policy.Policies;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.sim.results.events.RunListener;
import org.intergrid.sim.scenario.programs.PolicyProgram;
import org.intergrid.sim.scenario.programs.ProgramPolicies;
import org.intergrid.sim.scenario.values.PolicyKind;

/**
 * Finds the policies and listeners in users' jars. A jar's code runs with all the rights of this
 * process.
 */
public final class Plugins {
  private final ClassLoader loader;
  private final List<Policy<?>> inJars = new ArrayList<>();

  /** By class name, which is the order in which they are told. */
  private final Map<String, Supplier<? extends RunListener>> listeners = new TreeMap<>();

  private Plugins(ClassLoader loader) {
    this.loader = loader;
  }

  /** The built-in policies, and those in these jars. */
  public static Policies load(List<Path> jars) {
    return open(jars, List.of(), List.of()).policies();
  }

  /** All that is in these jars, with policies that are programs, and some given as objects. */
  public static Extensions open(
      List<Path> jars, List<PolicyProgram> programs, List<Policy<?>> given) {
    if (jars.isEmpty() && programs.isEmpty() && given.isEmpty()) {
      return new Extensions(Policies.builtIn(), List.of(), List.of());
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
    Plugins found =
        new Plugins(new URLClassLoader(urls.toArray(URL[]::new), Plugins.class.getClassLoader()));
    for (int i = 0; i < jars.size(); i++) {
      found.search(jars.get(i), classes.get(i));
    }
    Policies policies = new Policies(found.loader, given, found.inJars);
    try {
      for (PolicyKind<?> kind : PolicyKind.ALL) {
        kind.among(policies);
      }
      if (classes.stream().anyMatch(entries -> lists(entries, RunListener.class))) {
        ServiceLoader.load(RunListener.class, found.loader).stream()
            .forEach(provider -> found.addListener(provider.type()));
      }
    } catch (IllegalArgumentException | ServiceConfigurationError | LinkageError e) {
      String names = jars.stream().map(Path::toString).collect(Collectors.joining(", "));
      throw new BadInput(jars.isEmpty() ? "policy" : names, 0, String.valueOf(e.getMessage()));
    }
    if (!programs.isEmpty()) {
      List<Policy<?>> more = new ArrayList<>(given);
      more.addAll(ProgramPolicies.of(programs, policies));
      policies = new Policies(found.loader, more, found.inJars);
    }
    return new Extensions(policies, programs, List.copyOf(found.listeners.values()));
  }

  private static boolean lists(List<String> entries, Class<?> service) {
    return entries.contains("META-INF/services/" + service.getName());
  }

  /**
   * A jar that lists its policies, or its listeners, as services is taken at its word. Otherwise it
   * is searched for them.
   */
  private void search(Path jar, List<String> entries) {
    boolean listsPolicies = PolicyKind.ALL.stream().anyMatch(kind -> lists(entries, kind.type()));
    boolean listsListeners = lists(entries, RunListener.class);
    boolean any = listsPolicies || listsListeners;
    String trouble = "; each is a public class, with a public constructor that takes nothing";
    for (String entry : entries) {
      if (entry.endsWith(".class") && !entry.contains("-")) {
        String name = entry.substring(0, entry.length() - ".class".length()).replace('/', '.');
        try {
          Class<?> type = Class.forName(name, false, loader);
          if (!listsPolicies && isUsers(type) && isPolicy(type)) {
            inJars.add((Policy<?>) type.getConstructor().newInstance());
            any = true;
          }
          if (!listsListeners && isUsers(type) && RunListener.class.isAssignableFrom(type)) {
            addListener(type.asSubclass(RunListener.class));
            any = true;
          }
        } catch (InvocationTargetException e) {
          throw bad(jar, "the constructor of " + name + " threw " + e.getCause());
        } catch (IllegalArgumentException e) {
          throw bad(jar, String.valueOf(e.getMessage()));
        } catch (ReflectiveOperationException | LinkageError | SecurityException e) {
          // The class may be no policy at all, so this matters only if none is found.
          trouble = "; " + name + " cannot be made: " + e;
        }
      }
    }
    if (!any) {
      throw bad(jar, "holds no policy or listener" + trouble);
    }
  }

  private boolean isUsers(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && !Modifier.isAbstract(type.getModifiers())
        && type.getClassLoader() == loader;
  }

  private static boolean isPolicy(Class<?> type) {
    return PolicyKind.ALL.stream().anyMatch(kind -> kind.type().isAssignableFrom(type));
  }

  /** No scenario names a listener, so one that was passed over would never be missed. */
  private void addListener(Class<? extends RunListener> type) {
    Constructor<? extends RunListener> constructor;
    try {
      constructor = type.getConstructor();
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(
          "the listener " + type.getName() + " needs a public constructor that takes nothing", e);
    }
    listeners.put(
        type.getName(),
        () -> {
          try {
            return constructor.newInstance();
          } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(Objects.requireNonNullElse(e.getCause(), e));
          }
        });
  }

  private static BadInput bad(Path jar, String problem) {
    return new BadInput(jar.toString(), 0, problem);
  }
}
