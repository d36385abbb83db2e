package dev.typedmx.internal.c;

import dev.typedmx.MXNetException;
import dev.typedmx.MXNetException.Kind;
import java.util.Map;

/** Reads the library's text of an error. */
public final class ErrorText {
  // Any leading word can pose as a class of error, so only these count.
  private static final Map<String, Kind> KINDS =
      Map.of(
          "MXNetError", Kind.GENERAL,
          "ValueError", Kind.VALUE,
          "IndexError", Kind.INDEX,
          "TypeError", Kind.TYPE,
          "NotImplementedError", Kind.NOT_IMPLEMENTED,
          "InternalError", Kind.INTERNAL,
          "IOError", Kind.IO,
          "RuntimeError", Kind.RUNTIME,
          "FloatingPointError", Kind.FLOATING_POINT);

  private ErrorText() {}

  /** The exception for a text, without its stack trace. */
  public static MXNetException parse(String text) {
    int trace = text.indexOf("Stack trace:");
    String message =
        PluginMessages.withoutEarlier((trace < 0 ? text : text.substring(0, trace)).strip());
    int colon = message.indexOf(": ");
    Kind kind = colon < 0 ? null : KINDS.get(message.substring(0, colon));
    return kind == null
        ? new MXNetException(Kind.GENERAL, message, null)
        : new MXNetException(kind, message.substring(colon + 2), null);
  }
}
