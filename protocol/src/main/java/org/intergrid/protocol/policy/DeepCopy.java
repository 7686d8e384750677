package org.intergrid.protocol.policy;

import com.google.protobuf.MessageLite;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies a policy that was given as an object, so that no two components share what its fields
 * hold.
 *
 * <p>Some things stay shared: the variables and the enclosing object that an inner class or a
 * lambda has captured, objects of the JDK that cannot be serialized, such as a stream, and objects
 * that inherit fields from the JDK.
 */
final class DeepCopy {
  /** Stands for an object that is copied field by field, within one that is serialized. */
  private record StandIn(int index) implements Serializable {}

  private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();

  private DeepCopy() {}

  static Object of(Object policy) {
    try {
      return new DeepCopy().copy(policy);
    } catch (IllegalStateException | InaccessibleObjectException e) {
      throw new IllegalArgumentException(
          "%s cannot be copied for each component (%s); override forComponent() to make a new one"
              .formatted(policy.getClass().getName(), e.getMessage()),
          e);
    }
  }

  private Object copy(Object original) {
    Object known = copies.get(original);
    if (known != null) {
      return known;
    }
    if (original instanceof String
        || original instanceof Enum
        || original instanceof Class
        || original instanceof MessageLite
        || original instanceof Parameters
        || extendsJdkState(original.getClass())) {
      return original;
    }
    Class<?> type = original.getClass();
    try {
      Object copy =
          type.isArray()
              ? array(original)
              : isOfJdk(type)
                  ? serialized(original)
                  : type.isRecord() || type.isHidden()
                      ? constructed(original)
                      : fieldByField(original);
      copies.put(original, copy);
      return copy;
    } catch (ReflectiveOperationException | IOException e) {
      throw new IllegalStateException(e.toString(), e);
    }
  }

  private static boolean isOfJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  private static boolean extendsJdkState(Class<?> type) {
    for (Class<?> above = type.getSuperclass();
        above != null && !isOfJdk(type);
        above = above.getSuperclass()) {
      if (isOfJdk(above)
          && Stream.of(above.getDeclaredFields())
              .anyMatch(field -> !Modifier.isStatic(field.getModifiers()))) {
        return true;
      }
    }
    return false;
  }

  private Object array(Object original) {
    int length = Array.getLength(original);
    Class<?> element = original.getClass().getComponentType();
    Object copy = Array.newInstance(element, length);
    copies.put(original, copy);
    System.arraycopy(original, 0, copy, 0, length);
    for (int i = 0; i < length && !element.isPrimitive(); i++) {
      Object item = Array.get(original, i);
      Array.set(copy, i, item == null ? null : copy(item));
    }
    return copy;
  }

  private Object fieldByField(Object original) throws ReflectiveOperationException {
    List<Field> fields = new ArrayList<>();
    for (Class<?> type = original.getClass(); type != null; type = type.getSuperclass()) {
      fields.addAll(fieldsOf(type));
    }
    Object copy = allocate(original.getClass());
    copies.put(original, copy);
    // A lambda goes last, so that it finds the copies of the other fields that it has captured.
    for (boolean lambdas : new boolean[] {false, true}) {
      for (Field field : fields) {
        Object value = field.get(original);
        if (lambdas == (value != null && value.getClass().isHidden())) {
          field.set(copy, valueFor(field, value));
        }
      }
    }
    return copy;
  }

  /** The fields of a record or a lambda can be set only by its constructor. */
  private Object constructed(Object original) throws ReflectiveOperationException {
    List<Field> fields = fieldsOf(original.getClass());
    @Nullable Object[] values = new Object[fields.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = valueFor(fields.get(i), fields.get(i).get(original));
    }
    Constructor<?> constructor =
        original
            .getClass()
            .getDeclaredConstructor(fields.stream().map(Field::getType).toArray(Class<?>[]::new));
    constructor.setAccessible(true);
    return constructor.newInstance(values);
  }

  private @Nullable Object valueFor(Field field, @Nullable Object value) {
    if (value == null || field.getType().isPrimitive()) {
      return value;
    }
    boolean captured = field.isSynthetic() || field.getDeclaringClass().isHidden();
    return captured ? copies.getOrDefault(value, value) : copy(value);
  }

  private static List<Field> fieldsOf(Class<?> type) {
    List<Field> fields =
        Stream.of(type.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .toList();
    fields.forEach(field -> field.setAccessible(true));
    return fields;
  }

  /** Makes an object without running its constructors, as serialization does. */
  private static Object allocate(Class<?> type) throws ReflectiveOperationException {
    // The JDK exports this class for the purpose, but javac warns of any direct use.
    Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
    Object constructor =
        factory
            .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
            .invoke(
                factory.getMethod("getReflectionFactory").invoke(null),
                type,
                Object.class.getConstructor());
    return ((Constructor<?>) Objects.requireNonNull(constructor)).newInstance();
  }

  /** The JDK's fields are closed to reflection, but its collections and generators serialize. */
  private Object serialized(Object original) throws IOException, ClassNotFoundException {
    if (!(original instanceof Serializable)) {
      return original;
    }
    List<Object> others = new ArrayList<>();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object part) {
            if (isOfJdk(part.getClass()) && part instanceof Serializable) {
              return part;
            }
            others.add(part);
            return new StandIn(others.size() - 1);
          }
        }) {
      out.writeObject(original);
    }
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
          {
            enableResolveObject(true);
          }

          @Override
          protected Object resolveObject(Object part) {
            return part instanceof StandIn standIn ? copy(others.get(standIn.index)) : part;
          }
        }) {
      return in.readObject();
    }
  }
}
