package org.intergrid.acceptance.compatibility;

import static com.tngtech.archunit.core.domain.JavaModifier.ABSTRACT;
import static com.tngtech.archunit.core.domain.JavaModifier.FINAL;
import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.core.domain.JavaModifier.STATIC;
import static com.tngtech.archunit.core.domain.JavaModifier.SYNTHETIC;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.JavaTypeVariable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The public API among some classes, as lines of text that can be kept and compared. */
final class PublicTypes {
  // By name, so that this also runs on the jars of a release that lacks one of them.
  private static final String PUBLIC_API = "org.intergrid.protocol.PublicApi";
  private static final String INTERNAL_API = "org.intergrid.protocol.InternalApi";

  private static final String REQUIRES = " requires ";
  private static final Set<String> OF_EVERY_OBJECT = Set.of("equals", "hashCode", "toString");

  private final List<JavaClass> types;

  PublicTypes(JavaClasses classes) {
    types = classes.stream().filter(PublicTypes::isPublicApi).toList();
  }

  List<JavaClass> types() {
    return types;
  }

  private static boolean isPublicApi(JavaClass type) {
    if (!type.getModifiers().contains(PUBLIC)) {
      return false;
    }
    return type.getEnclosingClass()
        .map(PublicTypes::isPublicApi)
        .orElseGet(
            () ->
                type.isAnnotatedWith(PUBLIC_API) || type.getPackage().isAnnotatedWith(PUBLIC_API));
  }

  private static boolean isInternal(JavaClass type) {
    return type.getName().startsWith("org.intergrid.")
        && !WireFormat.isGenerated(type)
        && !isPublicApi(type);
  }

  private static Stream<JavaMember> members(JavaClass type) {
    return type.getMembers().stream()
        .filter(m -> m.getModifiers().contains(PUBLIC) || m.getModifiers().contains(PROTECTED))
        .filter(m -> !m.getModifiers().contains(SYNTHETIC) && !m.isAnnotatedWith(INTERNAL_API))
        .filter(m -> !OF_EVERY_OBJECT.contains(m.getName()));
  }

  private static List<JavaType> supertypes(JavaClass type) {
    List<JavaType> supertypes = new ArrayList<>(type.getInterfaces());
    type.getSuperclass().ifPresent(supertypes::add);
    return supertypes;
  }

  private static Stream<JavaClass> internalTypesIn(JavaMember member) {
    Stream<JavaClass> thrown =
        member instanceof JavaCodeUnit code ? code.getExceptionTypes().stream() : Stream.empty();
    return Stream.concat(member.getAllInvolvedRawTypes().stream(), thrown)
        .filter(PublicTypes::isInternal);
  }

  /** A line for each internal type that a public member or supertype names. */
  SortedSet<String> leaks() {
    SortedSet<String> leaks = new TreeSet<>();
    for (JavaClass type : types) {
      for (JavaMember member : members(type).toList()) {
        internalTypesIn(member)
            .forEach(leaked -> leaks.add(member.getFullName() + " names " + leaked.getName()));
      }
      supertypes(type).stream()
          .flatMap(supertype -> supertype.getAllInvolvedRawTypes().stream())
          .filter(PublicTypes::isInternal)
          .forEach(leaked -> leaks.add(type.getName() + " extends " + leaked.getName()));
    }
    return leaks;
  }

  /** What users may rely on. A member that names an internal type was never promised. */
  SortedSet<String> signatures() {
    SortedSet<String> lines = new TreeSet<>();
    for (JavaClass type : types) {
      String name = type.getName();
      lines.add(
          name
              + (type.isInterface() ? " is an interface" : " is a class")
              + bounds(type.getTypeParameters()));
      supertypes(type).stream()
          .filter(supertype -> !supertype.toErasure().isEquivalentTo(Object.class))
          .forEach(supertype -> lines.add(name + " extends " + supertype.getName()));
      if (!type.getModifiers().contains(FINAL)) {
        lines.add(name + " can be extended");
        abstractMethods(type).forEach(method -> lines.add(name + REQUIRES + call(method)));
      }
      members(type)
          .filter(member -> internalTypesIn(member).findAny().isEmpty())
          .forEach(member -> lines.add(name + " has " + declaration(member)));
    }
    return lines.stream()
        .map(line -> line.replace("java.lang.", ""))
        .collect(toCollection(TreeSet::new));
  }

  /** What an implementation must supply, inherited methods included. */
  private static Stream<JavaMethod> abstractMethods(JavaClass type) {
    Set<JavaMethod> all = type.getAllMethods();
    return all.stream()
        .filter(method -> method.getModifiers().contains(ABSTRACT))
        .filter(method -> all.stream().noneMatch(other -> overrides(other, method)));
  }

  private static boolean overrides(JavaMethod one, JavaMethod other) {
    return !one.equals(other)
        && one.getOwner().isAssignableTo(other.getOwner().getName())
        && call(one).equals(call(other));
  }

  private static String declaration(JavaMember member) {
    String modifiers =
        Stream.of(PROTECTED, STATIC, FINAL)
            .filter(member.getModifiers()::contains)
            .map(modifier -> modifier.name().toLowerCase(Locale.ROOT) + " ")
            .collect(joining());
    if (member instanceof JavaField field) {
      return modifiers + field.getName() + ": " + field.getType().getName();
    }
    JavaCodeUnit code = (JavaCodeUnit) member;
    List<JavaClass> thrown = code.getExceptionTypes();
    return modifiers
        + call(code)
        + (code.isMethod() ? ": " + code.getReturnType().getName() : "")
        + bounds(code.getTypeParameters())
        + (thrown.isEmpty() ? "" : " throws " + names(thrown));
  }

  private static String call(JavaCodeUnit code) {
    return code.getName() + "(" + names(code.getParameterTypes()) + ")";
  }

  private static String bounds(List<? extends JavaTypeVariable<?>> variables) {
    return variables.stream()
        .map(variable -> ", with " + variable.getName() + " a " + names(variable.getUpperBounds()))
        .collect(joining());
  }

  private static String names(List<? extends JavaType> named) {
    return named.stream().map(JavaType::getName).collect(joining(", "));
  }

  /** A line for each way in which code that was written against these signatures could break. */
  List<String> breaksOf(Collection<String> released) {
    Set<String> present = signatures();
    List<String> breaks = new ArrayList<>();
    for (String line : released) {
      if (!line.contains(REQUIRES) && !present.contains(line)) {
        breaks.add("no longer true: " + line);
      }
    }
    for (String line : present) {
      if (line.contains(REQUIRES)
          && !released.contains(line)
          && released.contains(line.substring(0, line.indexOf(' ')) + " can be extended")) {
        breaks.add("needs a default: " + line);
      }
    }
    return breaks;
  }
}
