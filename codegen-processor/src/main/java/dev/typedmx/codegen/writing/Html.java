package dev.typedmx.codegen.writing;

import dev.typedmx.codegen.rst.RstDocument;

/** Native text as Javadoc's HTML. */
final class Html {
  private Html() {}

  static String code(String text) {
    return "<code>" + RstDocument.escape(text) + "</code>";
  }
}
