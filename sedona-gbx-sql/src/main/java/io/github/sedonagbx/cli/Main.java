package io.github.sedonagbx.cli;

import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;

/** The entry point, for the {@code gbx} launcher and for {@code spark-submit} alike. */
@Command(
    name = "gbx",
    description = "Grids, raster analysis, TINs and map tiles on Apache Sedona.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    subcommands = {
      DemoCommand.class,
      SqlCommand.class,
      GridCommand.class,
      TileCommand.class,
      InspectCommand.class,
      ViewCommand.class
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    int status = run(utf8(System.out), utf8(System.err), args);
    // Spark's threads complain when they are stopped in the middle of a job that has already
    // failed.
    System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
    System.exit(status);
  }

  /** Runs one command and returns its exit status: 0, 1 for a failure or 2 for a wrong call. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    try {
      return new CommandLine(new Main())
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setParameterExceptionHandler(Main::wrongCall)
          .execute(args);
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static int wrongCall(ParameterException e, String[] args) {
    CommandLine command = e.getCommandLine();
    command.getErr().println("gbx: " + e.getMessage());
    command.getErr().println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return CommandLine.ExitCode.USAGE;
  }

  private static PrintWriter utf8(OutputStream stream) {
    return new PrintWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"gbx " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
