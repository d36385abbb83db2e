package dev.typedmx.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.spi.NativeBundle;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One library of a bundle, as the bundle's index describes it. */
record BundledFile(NativeBundle bundle, String sha256, long size, String name) {
  private static final String INDEX = "index.txt";
  private static final Pattern LINE = Pattern.compile("([0-9a-f]{64}) (\\d{1,18}) (\\w[\\w.+-]*)");

  static List<BundledFile> listedBy(NativeBundle bundle) throws IOException {
    String index;
    try (InputStream in = open(bundle, INDEX)) {
      index = new String(in.readAllBytes(), UTF_8);
    }
    List<BundledFile> files = new ArrayList<>();
    for (String line : index.lines().filter(text -> !text.startsWith("#")).toList()) {
      Matcher fields = LINE.matcher(line);
      if (!fields.matches()) {
        throw damaged(bundle, INDEX);
      }
      long size = Long.parseLong(fields.group(2));
      files.add(new BundledFile(bundle, fields.group(1), size, fields.group(3)));
    }
    return files;
  }

  /** A short hash of the names and contents of some files. */
  static String fingerprint(List<BundledFile> files) {
    MessageDigest digest = Sha256.newDigest();
    files.forEach(file -> digest.update((file.sha256 + file.name).getBytes(UTF_8)));
    return HexFormat.of().formatHex(digest.digest(), 0, 8);
  }

  /** Writes the file out, and fails at the end if it was not what the index says. */
  void copyTo(OutputStream out) throws IOException {
    MessageDigest digest = Sha256.newDigest();
    try (InputStream in = new DigestInputStream(open(bundle, name), digest)) {
      if (in.transferTo(out) != size || !HexFormat.of().formatHex(digest.digest()).equals(sha256)) {
        throw damaged(bundle, name);
      }
    }
  }

  private static InputStream open(NativeBundle bundle, String name) {
    InputStream in = bundle.open(name);
    if (in == null) {
      throw damaged(bundle, name);
    }
    return in;
  }

  private static UnsatisfiedLinkError damaged(NativeBundle bundle, String name) {
    return new UnsatisfiedLinkError(
        ("%s is missing or altered in mxnet-native-%s-%s. Get that artifact again; a jar that"
                + " repackages it must keep its resources unchanged.")
            .formatted(name, bundle.line(), bundle.platform()));
  }
}
