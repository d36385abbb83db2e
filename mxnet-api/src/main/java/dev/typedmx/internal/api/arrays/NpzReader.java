package dev.typedmx.internal.api.arrays;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.typedmx.Shape;
import dev.typedmx.internal.api.files.InputFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Lists the arrays of an npz file, which is a zip of npy files. A sparse array is several of them
 * with one prefix, among which {@code format} is a string: SciPy's layout, which MXNet extends.
 */
final class NpzReader {
  static final String SUFFIX = ".npy";

  static final Set<String> SPARSE_PARTS =
      Set.of("data", "indices", "indptr", "shape", "format", "_is_array");
  // MXNet garbles the rest of a string's header, so that cannot be parsed.
  private static final Pattern TEXT = Pattern.compile("'descr': ?'[<>|=]?[SsU]\\d");

  private final ZipFile zip;
  private final Limits limits;
  private final Map<String, ZipEntry> members = new LinkedHashMap<>();

  private NpzReader(ZipFile zip, long size) {
    this.zip = zip;
    this.limits = new Limits(size);
  }

  /** The zip's file has this size. It must stay open until the arrays are read. */
  static Map<String, Stored> list(ZipFile zip, long size) throws IOException {
    NpzReader reader = new NpzReader(zip, size);
    reader.select(zip.stream().toList());
    return reader.arrays();
  }

  private void select(List<? extends ZipEntry> all) throws IOException {
    for (ZipEntry member : all) {
      String name = CheckedZip.name(member);
      // The archiver of macOS adds a file of attributes for each file, under the same suffix.
      if (name.startsWith("__MACOSX/") || !(name.endsWith(SUFFIX) || startsAsNpy(member))) {
        continue;
      }
      limits.claim(member.getSize());
      String key =
          name.endsWith(SUFFIX) ? name.substring(0, name.length() - SUFFIX.length()) : name;
      Stored.add(members, key, member);
    }
    if (members.isEmpty() && !all.isEmpty()) {
      throw new MalformedException(
          "it is a zip with no npy file in it. Its first entry is "
              + InputFile.quote(all.get(0).getName()));
    }
  }

  private boolean startsAsNpy(ZipEntry member) throws IOException {
    return member.getSize() >= 8 && NpyHeader.isMarked(with(member, in -> in.bytes(8)));
  }

  private Map<String, Stored> arrays() throws IOException {
    Map<String, Stored> sparse = new HashMap<>();
    for (Map.Entry<String, ZipEntry> member : members.entrySet()) {
      String prefix = prefixOf(member.getKey());
      if (member.getKey().equals(prefix + "format") && members.containsKey(prefix + "shape")) {
        Optional<String> format = with(member.getValue(), NpzReader::text);
        if (format.isPresent()) {
          sparse.put(prefix, sparse(prefix, format.get()));
        }
      }
    }
    Map<String, Stored> arrays = new LinkedHashMap<>();
    Set<String> listed = new HashSet<>();
    for (String key : members.keySet()) {
      String prefix = prefixOf(key);
      Stored whole = sparse.get(prefix);
      if (whole == null || !SPARSE_PARTS.contains(key.substring(prefix.length()))) {
        Stored.add(arrays, key, dense(key));
      } else if (listed.add(prefix)) {
        Stored.add(
            arrays,
            prefix.isEmpty() ? Stored.nameAt(0) : prefix.substring(0, prefix.length() - 1),
            whole);
      }
    }
    return arrays;
  }

  private static String prefixOf(String key) {
    return key.substring(0, key.lastIndexOf('/') + 1);
  }

  /** Empty unless this is a short string, which is taken to be ASCII. */
  private static Optional<String> text(Input in) throws IOException {
    if (!TEXT.matcher(NpyHeader.dictionary(in)).find() || in.remaining() > 400) {
      return Optional.empty();
    }
    return Optional.of(new String(in.bytes((int) in.remaining()), ISO_8859_1).replace("\0", ""));
  }

  private Stored sparse(String prefix, String format) throws IOException {
    if (!format.equals("csr") && !format.equals("row_sparse")) {
      throw new MalformedException(
          "it has a sparse array in the format "
              + InputFile.quote(format)
              + ", which MXNet lacks. Save x.tocsr()");
    }
    Stored shape = dense(prefix + "shape");
    Stored values = dense(prefix + "data");
    Stored indices = dense(prefix + "indices");
    Stored indptr = format.equals("csr") ? dense(prefix + "indptr") : null;
    return device -> {
      long[] extents = StoredSparse.integers(shape);
      Limits.atMost(Limits.AXES, extents.length, "axes");
      return new StoredSparse(Shape.of(extents), values, indices, indptr, limits).read(device);
    };
  }

  private Stored dense(String key) throws IOException {
    ZipEntry member = members.get(key);
    if (member == null) {
      throw new MalformedException("a sparse array lacks its part " + InputFile.quote(key));
    }
    with(member, NpzReader::encoding);
    return device -> {
      try (ZipInput in = new ZipInput(zip, member)) {
        return encoding(in).read(in, device);
      }
    };
  }

  private static Encoding encoding(Input in) throws IOException {
    Encoding encoding = NpyHeader.read(in).encoding();
    if (encoding.bytes() != in.remaining()) {
      throw new MalformedException(
          "it is garbled: the shape "
              + encoding.shape()
              + " needs "
              + encoding.bytes()
              + " bytes, and there are "
              + in.remaining());
    }
    return encoding;
  }

  private <T> T with(ZipEntry member, Reading<T> reading) throws IOException {
    try (ZipInput in = new ZipInput(zip, member)) {
      return reading.from(in);
    } catch (MalformedException e) {
      throw e.in("entry " + InputFile.quote(member.getName()));
    }
  }

  private interface Reading<T> {
    T from(Input in) throws IOException;
  }
}
