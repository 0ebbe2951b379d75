package io.github.sedonagbx.catalyst;

import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A public method or constructor that can be sent to an executor and called there. */
final class Invoker implements Serializable {
  private static final String CONSTRUCTOR = "<init>";

  /** The JIT compiles each handle apart, so one made for a task would start out interpreted. */
  private static final Map<List<Object>, MethodHandle> HANDLES = new ConcurrentHashMap<>();

  private final Class<?> owner;
  private final String name;
  private final Class<?>[] parameters;
  private transient @Nullable MethodHandle handle;

  private Invoker(Class<?> owner, String name, Class<?>[] parameters) {
    this.owner = owner;
    this.name = name;
    this.parameters = parameters;
  }

  static Invoker of(Executable method) {
    return new Invoker(method.getDeclaringClass(), method.getName(), method.getParameterTypes());
  }

  static Invoker constructor(Class<?> type, Class<?>... parameters) {
    return new Invoker(type, CONSTRUCTOR, parameters);
  }

  Method method() {
    try {
      return owner.getMethod(name, parameters);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calls it; an instance method takes its receiver first. What it throws passes unwrapped. */
  @Nullable Object call(@Nullable Object... arguments) {
    try {
      return (Object) handle().invokeExact(arguments);
    } catch (Throwable e) {
      throw Interop.rethrow(e);
    }
  }

  private MethodHandle handle() {
    if (handle == null) {
      handle = HANDLES.computeIfAbsent(List.of(owner, name, List.of(parameters)), key -> find());
    }
    return handle;
  }

  private MethodHandle find() {
    try {
      MethodHandle direct =
          name.equals(CONSTRUCTOR)
              ? MethodHandles.publicLookup().unreflectConstructor(owner.getConstructor(parameters))
              : MethodHandles.publicLookup().unreflect(method());
      return direct
          .asType(direct.type().generic())
          .asSpreader(Object[].class, direct.type().parameterCount());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
