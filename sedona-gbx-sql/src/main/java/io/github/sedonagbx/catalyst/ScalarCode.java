package io.github.sedonagbx.catalyst;

import io.github.sedonagbx.error.GbxException;
import io.github.sedonagbx.sedona.NestedCalls;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionEquals;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.util.GenericArrayData;

/**
 * Writes the Java for one scalar call:
 *
 * <pre>
 * evaluate a; if (a is not NULL) { evaluate b; if (b is not NULL) {
 *   try { convert a; convert b; call the static method; convert its result }
 *   catch (GbxException e) { binding.fail(e, the argument being converted) }
 * } }
 * </pre>
 */
final class ScalarCode {
  private final ScalarCall call;
  private final Binding binding;
  private final CodegenContext context;
  private final Method method;

  /** Statements, and the Java expressions that hold their outcome. */
  private record Value(String code, String isNull, String name, String type) {}

  ScalarCode(ScalarCall call, CodegenContext context) {
    this.call = call;
    this.binding = call.binding();
    this.context = context;
    this.method = binding.invoker().method();
  }

  /** Returns code that gives the result in Catalyst's form. */
  ExprCode stored(ExprCode result) {
    String type = CodeGenerator.javaType(binding.resultType());
    String isNull = result.isNull().code();
    String value = result.value().code();
    Value returned = new Value("", "", context.freshName("result"), name(method.getReturnType()));
    String present = method.getReturnType().isPrimitive() ? "true" : returned.name() + " != null";
    if (returned.type().equals("long") && !binding.writer().equals(Converter.SAME)) {
      present =
          "!%s.isAbsent(%s)".formatted(field(binding.writer(), Converter.class), returned.name());
    }
    String store =
        "if (%s) { %s = %s; %s = false; }"
            .formatted(present, value, convert(returned, binding.writer(), type), isNull);
    String code =
        "boolean %s = true;\n%s %s = %s;\n"
                .formatted(
                    isNull, type, value, CodeGenerator.defaultValue(binding.resultType(), false))
            + invoke(
                invocation ->
                    "%s %s = %s;\n%s"
                        .formatted(returned.type(), returned.name(), invocation, store));
    return result.copy(
        new CodeBlock(Interop.seq(List.of(escape(code))), Interop.seq(List.of())),
        result.isNull(),
        result.value());
  }

  /** Returns code that gives the method's own result, for an enclosing call of ours. */
  private Value unserialised() {
    String value = context.freshName("object");
    String code =
        "Object %s = null;\n".formatted(value) + invoke(call -> value + " = " + call + ";");
    return new Value(code, "(" + value + " == null)", value, "Object");
  }

  private String invoke(UnaryOperator<String> useResult) {
    StringBuilder evaluate = new StringBuilder();
    StringBuilder prepare = new StringBuilder();
    StringBuilder close = new StringBuilder();
    List<String> parameters = new ArrayList<>();
    Class<?>[] types = method.getParameterTypes();
    for (Object value : binding.context()) {
      parameters.add(field(value, types[parameters.size()]));
    }
    String at = context.freshName("argument");
    for (int i = 0; i < binding.inputs().size(); i++) {
      Binding.Input input = binding.inputs().get(i);
      String type = name(types[parameters.size()]);
      if (call.constant(i) != null && !input.reader().equals(Converter.SAME)) {
        String constant = reference(call, ScalarCall.class) + ".constant(" + i + ")";
        parameters.add(field(type, cast(constant, "Object", type)));
        continue;
      }
      Value child = child(call.children().apply(i), call.arguments().passesObject(i));
      String converted = convert(child, input.reader(), type);
      evaluate.append(child.code()).append('\n');
      if (input.nullable()) {
        converted = "%s ? (%s) null : %s".formatted(child.isNull(), type, converted);
      } else {
        evaluate.append("if (!").append(child.isNull()).append(") {\n");
        close.append("}\n");
      }
      String parameter = context.freshName("parameter");
      prepare.append("%s = %s;\n%s %s = %s;\n".formatted(at, i, type, parameter, converted));
      parameters.add(parameter);
    }
    String invocation =
        "%s.%s(%s)"
            .formatted(
                name(method.getDeclaringClass()), method.getName(), String.join(", ", parameters));
    String failure = context.freshName("failure");
    return evaluate
        + "int %s = 0;\ntry {\n%s%s = %s;\n".formatted(at, prepare, at, Binding.NO_ARGUMENT)
        + useResult.apply(invocation)
        + "\n} catch (%s %s) {\n%s.fail(%s, %s);\n}\n"
            .formatted(
                name(GbxException.class), failure, reference(binding, Binding.class), failure, at)
        + close;
  }

  private Value child(Expression child, boolean asObject) {
    boolean shared = context.subExprEliminationExprs().contains(new ExpressionEquals(child));
    if (asObject && !shared) {
      if (child instanceof SpatialCall ours) {
        return new ScalarCode(ours, context).unserialised();
      } else if (child instanceof CreateArray array) {
        return members(array);
      }
      // Sedona's functions are interpreted on a whole row, which only plain projections have.
      if (context.INPUT_ROW() != null && context.currentVars() == null && child.deterministic()) {
        String value = context.freshName("object");
        String code =
            "Object %s = %s.evaluate(%s, %s);"
                .formatted(
                    value,
                    name(NestedCalls.class),
                    reference(child, Object.class),
                    context.INPUT_ROW());
        return new Value(code, "(" + value + " == null)", value, "Object");
      }
    }
    ExprCode code = child.genCode(context);
    return new Value(
        code.code().toString(),
        code.isNull().code(),
        code.value().code(),
        CodeGenerator.javaType(child.dataType()));
  }

  private Value members(CreateArray array) {
    String members = context.freshName("members");
    StringBuilder code =
        new StringBuilder(
            "Object[] " + members + " = new Object[" + array.children().size() + "];\n");
    for (int i = 0; i < array.children().size(); i++) {
      Expression child = array.children().apply(i);
      Value member = child(child, Arguments.offersObject(child));
      code.append(member.code())
          .append(
              "\nif (!"
                  + member.isNull()
                  + ") "
                  + members
                  + "["
                  + i
                  + "] = "
                  + member.name()
                  + ";\n");
    }
    return new Value(
        code.toString(),
        "false",
        "new " + name(GenericArrayData.class) + "(" + members + ")",
        "Object");
  }

  /** Returns an expression of the target type, using a converter's unboxed forms where it can. */
  private String convert(Value value, Converter converter, String target) {
    if (converter.equals(Converter.SAME)) {
      return cast(value.name(), value.type(), target);
    }
    String receiver = field(converter, Converter.class);
    boolean fromLong = value.type().equals("long");
    String argument = fromLong ? value.name() : cast(value.name(), value.type(), "Object");
    if (target.equals("long")) {
      return "%s.%s(%s)".formatted(receiver, fromLong ? "longToLong" : "toLong", argument);
    }
    return cast(
        "%s.%s(%s)".formatted(receiver, fromLong ? "fromLong" : "convert", argument),
        "Object",
        target);
  }

  /** Spells out boxing and unboxing, which Spark's compiler does not do inside a cast. */
  private static String cast(String value, String from, String to) {
    if (from.equals(to)) {
      return value;
    } else if (CodeGenerator.isPrimitiveType(to)) {
      return "((%s) %s).%sValue()".formatted(CodeGenerator.boxedType(to), value, to);
    } else if (CodeGenerator.isPrimitiveType(from)) {
      return "%s.valueOf(%s)".formatted(CodeGenerator.boxedType(from), value);
    }
    return "((%s) %s)".formatted(to, value);
  }

  private String reference(Object value, Class<?> type) {
    return context.addReferenceObj("gbx", value, name(type));
  }

  private String field(Object value, Class<?> type) {
    return field(name(type), reference(value, type));
  }

  /** Returns a field of the generated class, set once, so that the row loop needs no cast. */
  private String field(String type, String initial) {
    return context.addMutableState(
        type, "gbx", field -> field + " = " + initial + ";", false, true);
  }

  private static String name(Class<?> type) {
    return type.getTypeName();
  }

  /** A code block's text is read as a Scala string literal, escapes and all. */
  private static String escape(String code) {
    return code.replace("\\", "\\\\");
  }
}
