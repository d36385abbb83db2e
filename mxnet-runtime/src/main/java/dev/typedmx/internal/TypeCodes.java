package dev.typedmx.internal;

/** How MXNet 2.0 encodes the values of packed functions. A {@link Line} translates. */
final class TypeCodes {
  // The codes of arguments and results.
  static final int INT = 0;
  static final int UINT = 1;
  static final int FLOAT = 2;
  static final int ADDRESS = 3;
  static final int NULL = 4;
  static final int OBJECT = 7;
  static final int STRING = 8;
  static final int BYTES = 9;
  static final int ARGUMENT_INDEX = 10;
  static final int ARRAY = 11;

  // The fixed indices of object types. Boxed numbers have no key to look them up by.
  static final int ADT = 3;
  static final int BOXED_STRING = 5;
  static final int BOXED_INTEGER = 8;
  static final int BOXED_FLOAT = 9;

  /** Where a box has its number, and a string its address and then its length. */
  static final int CONTENT_OFFSET = 16;

  private TypeCodes() {}
}
