package dev.typedmx.codegen.symbol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.SymbolFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * The operators that meant something else in some releases. Loading keeps a file's meaning, of
 * which the line's rule knows nothing. They are listed in {@code changed-operators.json}.
 */
final class ChangedOperators {
  /** It holds for files from releases before this one, where 1.5.0 is 10500. */
  record Change(List<String> operators, int before) {}

  private static final List<Change> CHANGES = read();

  private ChangedOperators() {}

  static boolean has(Node node, SymbolFile file) {
    return CHANGES.stream()
        .anyMatch(change -> file.version() < change.before && change.operators.contains(node.op()));
  }

  private static List<Change> read() {
    try (InputStream in =
        requireNonNull(ChangedOperators.class.getResourceAsStream("changed-operators.json"))) {
      return List.of(new Gson().fromJson(new InputStreamReader(in, UTF_8), Change[].class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
