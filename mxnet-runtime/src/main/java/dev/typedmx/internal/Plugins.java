package dev.typedmx.internal;

import java.io.IOException;
import java.nio.file.Path;

public final class Plugins {
  public static void load(Path library) throws IOException {
    throw new UnsupportedOperationException();
  }
}
