package dev.typedmx.internal.value;

import dev.typedmx.internal.c.Line;

/** How MXNet 2.0 encodes the values of packed functions. A {@link Line} translates. */
public final class TypeCodes {
  // The codes of arguments and results.
  public static final int INT = 0;
  public static final int UINT = 1;
  public static final int FLOAT = 2;
  public static final int ADDRESS = 3;
  public static final int NULL = 4;
  public static final int OBJECT = 7;
  public static final int STRING = 8;
  public static final int BYTES = 9;
  public static final int ARGUMENT_INDEX = 10;
  public static final int ARRAY = 11;

  // The fixed indices of object types. Boxed numbers have no key to look them up by.
  public static final int ADT = 3;
  public static final int BOXED_STRING = 5;
  public static final int BOXED_INTEGER = 8;
  public static final int BOXED_FLOAT = 9;

  /** Where a box has its number, and a string its address and then its length. */
  public static final int CONTENT_OFFSET = 16;

  private TypeCodes() {}
}
