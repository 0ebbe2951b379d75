package io.github.sedonagbx.generate;

import io.github.sedonagbx.catalog.Catalog;
import io.github.sedonagbx.catalyst.Family;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** The build step that runs after the main sources are compiled. */
public final class Generate {
  private Generate() {}

  /** Takes the folders of the classes, of the generated sources and of the manual. */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    Path classes = Path.of(args[0]);
    indexFunctions(classes);
    Path source = Path.of(args[1], "io", "github", "sedonagbx", "functions.java");
    write(source, JavaWrappers.source(Catalog.functions()));
    write(Path.of(args[1], "functions.py"), PythonWrappers.source(Catalog.functions()));
    String[] options = {
      "-proc:none", "-encoding", "UTF-8", "-parameters", "-d", classes.toString(), source.toString()
    };
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, options) != 0) {
      throw new IllegalStateException("The generated wrappers do not compile.");
    }
    if (Boolean.getBoolean("gbx.updateDocs")) {
      for (Map.Entry<String, String> page : ReferencePages.all().entrySet()) {
        write(Path.of(args[2], page.getKey()), page.getValue());
      }
    }
  }

  private static void indexFunctions(Path classes) throws IOException, ClassNotFoundException {
    Path folder = classes.resolve(Catalog.class.getPackageName().replace('.', '/'));
    List<Class<?>> families = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(f -> f.toString().endsWith(".class")).sorted().toList()) {
        String name =
            classes
                .relativize(file)
                .toString()
                .replace(File.separatorChar, '.')
                .replaceFirst("\\.class$", "");
        Class<?> found = Class.forName(name, false, Generate.class.getClassLoader());
        if (found.isAnnotationPresent(Family.class)) {
          families.add(found);
        }
      }
    }
    Files.write(folder.resolve(Catalog.INDEX), Catalog.index(families));
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
