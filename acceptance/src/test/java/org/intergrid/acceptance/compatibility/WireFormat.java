package org.intergrid.acceptance.compatibility;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.GenericDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.ProtocolMessageEnum;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;

/** The protobuf messages' Java names and field numbers, which journals hold, as lines of text. */
final class WireFormat {
  private WireFormat() {}

  static boolean isGenerated(JavaClass type) {
    return type.getPackageName().endsWith(".wire");
  }

  static SortedSet<String> of(JavaClasses classes) {
    SortedSet<String> lines = new TreeSet<>();
    for (JavaClass type : classes) {
      if (isGenerated(type)
          && (type.isAssignableTo(Message.class)
              || type.isAssignableTo(ProtocolMessageEnum.class))) {
        lines.addAll(of(type.getName(), descriptor(type)));
      }
    }
    return lines;
  }

  static List<String> of(String javaName, GenericDescriptor type) {
    String name = type.getFullName();
    List<String> lines = new ArrayList<>(List.of(name + " is " + javaName));
    if (type instanceof EnumDescriptor choices) {
      choices.getValues().forEach(v -> lines.add(name + " " + v.getNumber() + " " + v.getName()));
    } else {
      ((Descriptor) type).getFields().forEach(field -> lines.add(name + " " + declaration(field)));
    }
    return lines;
  }

  private static String declaration(FieldDescriptor field) {
    String type =
        switch (field.getType()) {
          case MESSAGE -> field.getMessageType().getFullName();
          case ENUM -> field.getEnumType().getFullName();
          default -> field.getType().name().toLowerCase(Locale.ROOT);
        };
    return field.getNumber()
        + " "
        + field.getName()
        + (field.isRepeated() ? ": repeated " : ": ")
        + type
        + (field.getContainingOneof() == null ? "" : " in " + field.getContainingOneof().getName());
  }

  private static GenericDescriptor descriptor(JavaClass type) {
    try {
      return (GenericDescriptor) type.reflect().getMethod("getDescriptor").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(type.getName(), e);
    }
  }
}
