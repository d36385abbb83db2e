package dev.typedmx.internal.api.safetensors;

import java.io.IOException;

/** A fault in a header or an index. The message does not name the file. */
public final class FormatException extends IOException {
  private static final long serialVersionUID = 1;

  FormatException(String problem) {
    super(problem);
  }

  FormatException(String problem, Throwable cause) {
    super(problem, cause);
  }
}
