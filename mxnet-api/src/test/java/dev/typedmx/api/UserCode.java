package dev.typedmx.api;

import static com.google.testing.compile.Compiler.javac;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;

/** Compiles statements as a user would write them, against the API as built. */
public final class UserCode {
  private static final String IMPORTS =
      """
      import dev.typedmx.*;
      import dev.typedmx.api.*;
      import dev.typedmx.api.ops.*;
      import java.nio.*;
      import java.nio.file.*;
      import java.util.*;
      """;

  private UserCode() {}

  /** Compiles a class of the given members. */
  public static Compilation compile(String className, String imports, String members) {
    String source = IMPORTS + imports + "\npublic class " + className + " {\n" + members + "\n}\n";
    return javac()
        .withOptions("-proc:none")
        .compile(JavaFileObjects.forSourceString(className, source));
  }

  /** Compiles statements that can use the scope {@code mx} and the array {@code a}. */
  static Compilation compile(String statements) {
    return compile(
        "Use", "", "void use(MX mx, NDArray a) throws Exception {\n" + statements + "\n}");
  }
}
