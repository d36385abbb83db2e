package dev.typedmx.dumper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;

/** The {@code op-spec-dumper} command. */
@Command(
    name = Main.NAME,
    description =
        "Writes a libmxnet's operators, datasets, batchify functions, data iterators and legacy"
            + " functions as JSON.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:The spec was written.",
      "1:The library could not be read, or the spec could not be written.",
      "2:The command line is wrong."
    })
public final class Main implements Callable<Integer> {
  static final String NAME = "op-spec-dumper";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Where to write (default: standard output). Folders are created, and a file that is up"
              + " to date is left untouched.")
  private @Nullable Path output;

  @Option(
      names = "--library",
      paramLabel = "PATH",
      description = "The libmxnet to read (default: -Dmxnet.library, else the bundled one).")
  private @Nullable Path library;

  @Option(
      names = "--plugin",
      paramLabel = "PATH",
      description =
          "A library of operators or legacy functions; only what it adds is written. Repeatable.")
  private List<Path> plugins = List.of();

  @Option(
      names = "--starter",
      paramLabel = "FILE",
      description = "With --plugin, also write an override file to fill in. It must not exist.")
  private @Nullable Path starter;

  @Option(
      names = "--compare",
      paramLabel = "SPEC",
      description = "Write no spec, but a page of HTML that lists how it differs from this one.")
  private @Nullable Path compared;

  private Main() {}

  /**
   * Runs the command and exits.
   *
   * @param args the command line; see {@code --help}
   */
  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Main())
            .setExpandAtFiles(false)
            .setParameterExceptionHandler(
                (e, unused) -> fail(e.getMessage() + " (see --help)", ExitCode.USAGE))
            .execute(args));
  }

  @Override
  public Integer call() throws InterruptedException {
    if (starter != null && plugins.isEmpty()) {
      return fail("--starter needs --plugin (see --help)", ExitCode.USAGE);
    }
    try {
      chooseLibrary();
      if (starter != null && Files.exists(starter)) {
        throw new IOException(starter + " exists and is kept; give --starter a new file");
      }
      Spec other = compared == null ? null : SpecFile.read(compared);
      Spec spec = plugins.isEmpty() ? Dumper.dump() : Dumper.dump(plugins);
      write(other == null ? spec.toJson() : DifferencesPage.of(other, spec).getBytes(UTF_8));
      if (starter != null) {
        SpecFile.write(starter, StarterOverrides.of(spec));
      }
      return ExitCode.OK;
    } catch (IOException | RuntimeException | LinkageError e) {
      return fail(requireNonNullElse(e.getMessage(), e.toString()), ExitCode.SOFTWARE);
    }
  }

  private void chooseLibrary() throws IOException {
    if (library != null) {
      if (!Files.isRegularFile(library)) {
        throw new IOException(library + " is not a file; give --library the path of libmxnet.so");
      }
      System.setProperty("mxnet.library", library.toAbsolutePath().toString());
    }
  }

  private void write(byte[] bytes) throws IOException {
    if (output != null) {
      SpecFile.write(output, bytes);
      return;
    }
    System.out.writeBytes(bytes);
    if (System.out.checkError()) {
      throw new IOException("cannot write to standard output");
    }
  }

  private static int fail(String message, int exitCode) {
    System.err.println(NAME + ": " + message.strip().replaceAll("\\s*\\R\\s*", " "));
    return exitCode;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
      Properties build = new Properties();
      try (InputStream in = Main.class.getResourceAsStream("build.properties")) {
        build.load(in);
      }
      return new String[] {
        NAME + " " + build.getProperty("version") + " (spec format " + Spec.FORMAT + ")"
      };
    }
  }
}
