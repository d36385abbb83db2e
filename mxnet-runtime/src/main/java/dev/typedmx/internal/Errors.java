package dev.typedmx.internal;

import dev.typedmx.MXNetException;
import dev.typedmx.MXNetException.Kind;
import dev.typedmx.internal.plugin.PluginMessages;
import java.util.Map;

/** The one place where the library's status codes become exceptions. */
public final class Errors {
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

  private Errors() {}

  /**
   * Throws the error of the {@code MX*} call that just ran on this OS thread, if it failed.
   *
   * @param status what the call returned
   */
  public static void check(int status) {
    if (status != 0) {
      throw parse(Raw.MXGetLastError());
    }
  }

  /**
   * As {@link #check}, for {@code NN*} calls and their forwarders, which report elsewhere.
   *
   * @param status what the call returned
   */
  public static void checkNnvm(int status) {
    if (status != 0) {
      throw parse(Raw.NNGetLastError().replaceFirst("^\\[[\\d:]+] \\S+:\\d+: ", ""));
    }
  }

  static MXNetException parse(String text) {
    int trace = text.indexOf("Stack trace:");
    String message =
        PluginMessages.withoutEarlier((trace < 0 ? text : text.substring(0, trace)).strip());
    int colon = message.indexOf(": ");
    Kind kind = colon < 0 ? null : KINDS.get(message.substring(0, colon));
    return kind == null
        ? new MXNetException(Kind.GENERAL, message, null)
        : new MXNetException(kind, message.substring(colon + 2), null);
  }

  private static final class Raw {
    static {
      Libmxnet.bind(Raw.class);
    }

    static native String MXGetLastError();

    static native String NNGetLastError();
  }
}
