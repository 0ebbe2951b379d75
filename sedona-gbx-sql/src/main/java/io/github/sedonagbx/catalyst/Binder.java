package io.github.sedonagbx.catalyst;

import io.github.sedonagbx.catalyst.Declaration.Argument;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.sedona.Geometries;
import io.github.sedonagbx.sedona.Platform;
import io.github.sedonagbx.sedona.Rasters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;

/** At analysis, fits a call's arguments to a declaration and makes the expression that runs it. */
final class Binder {
  private Binder() {}

  static Expression bind(List<Declaration> overloads, List<Expression> given) {
    StringJoiner problems = new StringJoiner(" Or: ");
    for (Declaration overload : overloads) {
      try {
        return bind(
            overload,
            new CallSite(overload.variants(), arrange(overload, given), Settings.current()));
      } catch (BadArgumentException e) {
        problems.add(e.getMessage() + " The call is " + overload.signature() + ".");
      }
    }
    throw Interop.analysisError(overloads.get(0).name(), problems.toString());
  }

  private static Expression bind(Declaration declaration, CallSite site) {
    if (declaration.name().startsWith("gbx_rst_")) {
      Platform.requireGeoTools(declaration.name());
    }
    List<Binding.Input> inputs = new ArrayList<>();
    for (Argument argument : declaration.arguments()) {
      DataType actual = site.type(inputs.size());
      Converter reader = ArgumentTypes.reader(argument.type(), actual, site);
      if (reader == null) {
        throw new BadArgumentException(
            "%s must be %s, not %s.", argument.name(), argument.type().sqlName(), sqlName(actual));
      }
      inputs.add(new Binding.Input(argument.name(), argument.nullable(), reader));
    }
    Binding binding =
        new Binding(
            declaration.name(),
            Invoker.of(declaration.method()),
            context(declaration, site),
            inputs,
            declaration.result().dataType(site),
            declaration.result().writer(site),
            declaration.result().holdsTextIds(site),
            site.settings());
    var children = Interop.<Expression>seq(site.arguments());
    return switch (declaration.kind()) {
      case SCALAR ->
          binding.returnsSpatialObject()
              ? new SpatialCall(binding, children)
              : new ScalarCall(binding, children);
      case GENERATOR -> new GeneratorCall(binding, children);
      case AGGREGATE -> new AggregateCall(binding, children, 0, 0);
    };
  }

  /** Puts positional and named arguments in the declared order, and fills in the defaults. */
  private static List<Expression> arrange(Declaration declaration, List<Expression> given) {
    List<String> names = declaration.arguments().stream().map(Argument::name).toList();
    if (given.size() > names.size()) {
      throw new BadArgumentException("%d arguments are too many.", given.size());
    }
    Map<String, Expression> byName = new HashMap<>();
    for (int i = 0; i < given.size(); i++) {
      String name = names.get(i);
      Expression value = given.get(i);
      if (value instanceof NamedArgumentExpression named) {
        name = named.key().toLowerCase(Locale.ROOT);
        value = named.value();
      }
      if (!names.contains(name)) {
        throw new BadArgumentException("there is no argument named %s.", name);
      }
      if (byName.put(name, value) != null) {
        throw new BadArgumentException("%s is given twice.", name);
      }
    }
    return declaration.arguments().stream()
        .map(argument -> byName.computeIfAbsent(argument.name(), name -> defaultOf(argument)))
        .toList();
  }

  private static Expression defaultOf(Argument argument) {
    if (argument.isRequired()) {
      throw new BadArgumentException("%s is missing.", argument.name());
    }
    return new CatalystSqlParser().parseExpression(argument.orElse());
  }

  private static List<Object> context(Declaration declaration, CallSite site) {
    List<Object> context = new ArrayList<>();
    Iterator<Variant> variants = declaration.variants().iterator();
    for (Class<?> type : declaration.method().getParameterTypes()) {
      if (type == Settings.class) {
        context.add(site.settings());
      } else if (Variant.class.isAssignableFrom(type)) {
        context.add(variants.next());
      }
    }
    return context;
  }

  /** Spark calls both of Sedona's types BINARY, which makes for a baffling message. */
  private static String sqlName(DataType type) {
    if (type instanceof ArrayType array) {
      return "ARRAY<" + sqlName(array.elementType()) + ">";
    }
    return Geometries.isGeometry(type)
        ? "GEOMETRY"
        : Rasters.isRaster(type) ? "RASTER" : type.sql();
  }
}
