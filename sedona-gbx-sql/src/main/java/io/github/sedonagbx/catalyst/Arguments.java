package io.github.sedonagbx.catalyst;

import io.github.sedonagbx.error.GbxException;
import io.github.sedonagbx.sedona.NestedCalls;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.jspecify.annotations.Nullable;

/** Evaluates a call's children into its method's parameters. Literals are converted only once. */
final class Arguments {
  /** A longer {@code array(..)} is left to Spark, which splits its code among methods. */
  private static final int MOST_MEMBERS = 26;

  private final Binding binding;
  private final List<Expression> children;
  private final List<Function<InternalRow, @Nullable Object>> evaluators = new ArrayList<>();
  private final @Nullable Object[] constants;
  private final boolean[] passesObject;

  Arguments(Binding binding, scala.collection.Seq<Expression> children) {
    this.binding = binding;
    this.children = Interop.list(children);
    this.constants = new Object[children.size()];
    this.passesObject = new boolean[constants.length];
    for (int i = 0; i < constants.length; i++) {
      constants[i] = fold(i);
      passesObject[i] =
          binding.inputs().get(i).reader() instanceof Converter.OfObjects
              && offersObject(this.children.get(i));
      evaluators.add(passesObject[i] ? asObject(this.children.get(i)) : this.children.get(i)::eval);
    }
  }

  private @Nullable Object fold(int argument) {
    try {
      return children.get(argument) instanceof Literal literal && literal.value() != null
          ? binding.inputs().get(argument).reader().convert(literal.value())
          : null;
    } catch (GbxException e) {
      return null; // Left to fail on the first row, if there ever is one.
    }
  }

  /** Returns the converted literal, or null if the argument is evaluated on each row. */
  @Nullable Object constant(int argument) {
    return constants[argument];
  }

  /** Whether the child can hand over its geometries or rasters without serialising them. */
  boolean passesObject(int argument) {
    return passesObject[argument];
  }

  static boolean offersObject(Expression child) {
    return child instanceof CreateArray array
        ? array.children().size() <= MOST_MEMBERS
            && Interop.list(array.children()).stream().anyMatch(Arguments::offersObject)
        : NestedCalls.offersObject(child);
  }

  /**
   * Calls the method on a row and returns its Java result: null if an argument is NULL, or if the
   * data is bad and that is to give NULL.
   *
   * @param leading the accumulator of an aggregate, otherwise nothing
   */
  @Nullable Object call(InternalRow row, Object... leading) {
    int first = leading.length + binding.context().size();
    @Nullable Object[] parameters = Arrays.copyOf(leading, first + constants.length);
    for (int i = leading.length; i < first; i++) {
      parameters[i] = binding.context().get(i - leading.length);
    }
    for (int i = 0; i < constants.length; i++) {
      parameters[first + i] = constants[i] != null ? constants[i] : evaluators.get(i).apply(row);
      if (parameters[first + i] == null && !binding.inputs().get(i).nullable()) {
        return null;
      }
    }
    int argument = 0;
    try {
      for (; argument < constants.length; argument++) {
        Object value = parameters[first + argument];
        if (value != null && constants[argument] == null) {
          parameters[first + argument] = binding.inputs().get(argument).reader().convert(value);
        }
      }
      argument = Binding.NO_ARGUMENT;
      return binding.invoker().call(parameters);
    } catch (GbxException e) {
      binding.fail(e, argument);
      return null;
    }
  }

  private static Function<InternalRow, @Nullable Object> asObject(Expression child) {
    if (child instanceof SpatialCall ours) {
      return ours::evalToJava;
    } else if (child instanceof CreateArray array) {
      var members = Interop.list(array.children()).stream().map(Arguments::asObject).toList();
      return row -> {
        @Nullable Object[] values = new Object[members.size()];
        Arrays.setAll(values, i -> members.get(i).apply(row));
        return new GenericArrayData(values);
      };
    }
    return NestedCalls.offersObject(child) ? row -> NestedCalls.evaluate(child, row) : child::eval;
  }
}
