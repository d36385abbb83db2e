package dev.typedmx.internal.load;

import dev.typedmx.spi.NativeBundle;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;

/** The real libraries, which the build extracts among this module's test classes. */
public final class TestBundle implements NativeBundle {
  /** One of the libraries, as Apache shipped it. */
  public static Path file(String name) {
    return Path.of(URI.create(TestBundle.class.getResource("bundle/" + name).toString()));
  }

  @Override
  public String line() {
    return "2.0";
  }

  @Override
  public String platform() {
    return "linux-x86_64";
  }

  @Override
  public InputStream open(String name) {
    return TestBundle.class.getResourceAsStream("bundle/" + name);
  }
}
