package org.intergrid.sim.scenario.policies;

import com.google.protobuf.MessageLite;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.intergrid.protocol.policy.Memory;
import org.intergrid.protocol.policy.Parameters;
import org.intergrid.protocol.policy.Policy;
import org.intergrid.protocol.policy.PolicyContext;
import org.intergrid.protocol.policy.RecentUsage;
import org.intergrid.protocol.time.SlotProfile;
import org.jspecify.annotations.Nullable;

/** Finds the fields in which a policy could keep what a recovery would lose. */
final class MutableFields {
  /** What a policy is handed in {@code attach}, and so must keep in a field that is not final. */
  private static final Set<Class<?>> ATTACHED =
      Set.of(PolicyContext.class, Memory.class, RecentUsage.class);

  /**
   * The JDK's classes whose objects hold changing state. Its unmodifiable views are not among them.
   */
  private static final Pattern STATEFUL =
      Pattern.compile(
          "java\\.util\\.(concurrent\\.(?!TimeUnit).*|\\w*(List|Map|Set|Queue|Deque|Random|Statistics)|Stack|Vector|Hashtable"
              + "|Collections\\$(Synchronized|SetFromMap).*)|java\\.lang\\.(StringBu\\w+|ThreadLocal.*)|jdk\\.random\\..*");

  private MutableFields() {}

  /**
   * Their names, with a path for those within a field's own object. Transient ones are left out.
   */
  static List<String> of(Policy<?> policy) {
    List<String> names = new ArrayList<>();
    search(policy, "", Collections.newSetFromMap(new IdentityHashMap<>()), names);
    return names;
  }

  private static void search(Object holder, String path, Set<Object> seen, List<String> names) {
    if (!seen.add(holder)) {
      return;
    }
    for (Class<?> type = holder.getClass();
        type != null && isUsers(type);
        type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        int modifiers = field.getModifiers();
        if (field.isSynthetic()
            || Modifier.isTransient(modifiers)
            || ATTACHED.contains(field.getType())
            || !field.trySetAccessible()) {
          continue;
        }
        Object value = valueOf(field, holder);
        if (!Modifier.isFinal(modifiers) || (value != null && isStateful(value.getClass()))) {
          names.add(path + field.getName());
        } else if (value != null && !value.getClass().isEnum()) {
          search(value, path + field.getName() + ".", seen, names);
        }
      }
    }
  }

  private static @Nullable Object valueOf(Field field, Object holder) {
    try {
      return field.get(holder);
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(field + " cannot be read", e);
    }
  }

  private static boolean isStateful(Class<?> type) {
    return type.isArray()
        || type == SlotProfile.class
        || STATEFUL.matcher(type.getName()).matches();
  }

  private static boolean isUsers(Class<?> type) {
    return !type.getModule().isNamed()
        && !type.isHidden()
        && type != Parameters.class
        && !MessageLite.class.isAssignableFrom(type);
  }
}
