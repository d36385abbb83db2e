package dev.typedmx.internal.c;

/** The one place where the library's status codes become exceptions. */
public final class Errors {
  private Errors() {}

  /** Throws the error of the {@code MX*} call that just ran on this OS thread, if it failed. */
  public static void check(int status) {
    if (status != 0) {
      throw ErrorText.parse(Last.MXGetLastError());
    }
  }

  /** As {@link #check}, for {@code NN*} calls and their forwarders, which report elsewhere. */
  public static void checkNnvm(int status) {
    if (status != 0) {
      throw ErrorText.parse(Last.NNGetLastError().replaceFirst("^\\[[\\d:]+] \\S+:\\d+: ", ""));
    }
  }

  private static final class Last {
    static {
      Libmxnet.bind(Last.class);
    }

    static native String MXGetLastError();

    static native String NNGetLastError();
  }
}
