package dev.typedmx.internal.api.arrays;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.typedmx.DType;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.value.Codes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lists the arrays of a {@code .params} file: first come all the arrays, then all the names. */
final class ParamsReader {
  private final Cursor in;
  private final Limits limits;

  private ParamsReader(Content content) throws MalformedException {
    in = content.cursor(0, content.size());
    limits = new Limits(content.size());
  }

  static Map<String, Stored> list(Content content) throws IOException {
    return new ParamsReader(content).file();
  }

  private Map<String, Stored> file() throws IOException {
    in.take(16); // The mark, and a field that nothing uses.
    int count = Limits.atMost(Limits.ARRAYS, in.int64(), "arrays");
    List<Optional<Stored>> arrays = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      long start = in.position();
      try {
        arrays.add(array());
      } catch (MalformedException e) {
        throw e.in("array " + (i + 1) + " of " + count + ", at offset " + start);
      }
    }
    long names = in.int64();
    if (names != 0 && names != count) {
      throw new MalformedException("it has " + count + " arrays, but " + names + " names");
    }
    Map<String, Stored> named = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      String name = names == 0 ? Stored.nameAt(i) : name();
      if (arrays.get(i).isPresent()) {
        Stored.add(named, name, arrays.get(i).get());
      }
    }
    if (in.remaining() > 0) {
      throw new MalformedException("it is garbled: " + in.remaining() + " bytes follow its end");
    }
    return named;
  }

  private String name() throws IOException {
    int length = Limits.atMost(Limits.NAME_BYTES, in.int64(), "bytes in a name");
    return Names.decode(in.bytes(length), ISO_8859_1);
  }

  /** Empty for a placeholder, which has neither shape nor values. */
  private Optional<Stored> array() throws IOException {
    int mark = in.int32();
    if (mark != ParamsFormat.V2 && mark != ParamsFormat.V3) {
      Shape shape = mark == ParamsFormat.V1 ? shape(in.int32(), true) : shape(mark, false);
      return shape.ndim() == 0 ? Optional.empty() : Optional.of(dense(shape, deviceAndDtype()));
    }
    int code = in.int32();
    // A placeholder has no storage type, which is -1.
    StorageType storage =
        code == -1 ? StorageType.DENSE : decode(Codes.STORAGE_TYPES, code, "storage type");
    if (storage != StorageType.DENSE) {
      return Optional.of(sparse(storage == StorageType.CSR));
    }
    int rank = in.int32();
    if (rank == -1 || (rank == 0 && mark == ParamsFormat.V2)) {
      return Optional.empty();
    }
    return Optional.of(dense(shape(rank, true), deviceAndDtype()));
  }

  private Stored sparse(boolean csr) throws IOException {
    // The shape of the stored values is stale if MXNet saved while it was still computing them.
    shape(in.int32(), true);
    Shape shape = shape(in.int32(), true);
    DType dtype = deviceAndDtype();
    List<Encoding> lists = new ArrayList<>();
    for (int i = 0; i < (csr ? 2 : 1); i++) {
      DType type = dtype();
      lists.add(new Encoding(shape(in.int32(), true), type, false, false));
    }
    Shape indices = lists.get(lists.size() - 1).shape();
    if (shape.ndim() == 0 || indices.ndim() != 1) {
      throw new MalformedException(
          "no sparse array has the shape " + shape + " and indices of " + indices);
    }
    long[] stored = csr ? new long[1] : shape.toArray();
    stored[0] = indices.get(0);
    Stored values = dense(Shape.of(stored), dtype);
    Stored first = elements(lists.get(0));
    return csr
        ? new StoredSparse(shape, values, elements(lists.get(1)), first, limits)
        : new StoredSparse(shape, values, first, null, limits);
  }

  private Stored dense(Shape shape, DType dtype) throws MalformedException {
    return elements(new Encoding(shape, dtype, false, false));
  }

  private Stored elements(Encoding encoding) throws MalformedException {
    Cursor bytes = in.take(encoding.bytes());
    return device -> encoding.read(bytes, device);
  }

  private Shape shape(int rank, boolean wide) throws IOException {
    long[] extents = new long[Limits.atMost(Limits.AXES, Integer.toUnsignedLong(rank), "axes")];
    for (int axis = 0; axis < extents.length; axis++) {
      extents[axis] = wide ? in.int64() : in.uint32();
    }
    return Shape.of(extents);
  }

  /** The device that an array was saved from has no bearing on where it loads. */
  private DType deviceAndDtype() throws IOException {
    in.take(8);
    return dtype();
  }

  private DType dtype() throws IOException {
    return decode(Codes.DTYPES, in.int32(), "dtype");
  }

  private static <T> T decode(List<T> known, int code, String what) throws MalformedException {
    if (code < 0 || code >= known.size()) {
      throw new MalformedException("MXNet has no " + what + " with the code " + code);
    }
    return known.get(code);
  }
}
