package dev.typedmx.api;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.Item;
import dev.typedmx.NDArray;
import dev.typedmx.api.nn.Nn;
import dev.typedmx.internal.api.ApiLine;
import dev.typedmx.internal.api.arrays.ArrayFiles;
import dev.typedmx.internal.api.help.Help;
import dev.typedmx.internal.api.indexing.Indexing;
import dev.typedmx.internal.api.indexing.NestedArrays;
import dev.typedmx.internal.api.pictures.ImageDecoder;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.plugin.Plugins;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * The way in to MXNet, and the owner of all that is made through it.
 *
 * <pre>{@code
 * try (MX mx = MX.open()) {
 *   NDArray x = mx.array(new float[] {1, 2, 3, 4}, Shape.of(2, 2));
 *   System.out.println(mx.np().sum(x, o -> o.axis(1)));
 * }
 * }</pre>
 *
 * <p>Closing it frees its arrays and its children. It can be used from any thread.
 */
public final class MX extends LineMX {
  private MX(Device device, boolean collected) {
    super(onceLoaded(device), collected);
  }

  private MX(MX parent, Device device, boolean training) {
    super(parent, device, training);
    Scopes.standAlone(this);
  }

  private static Device onceLoaded(Device device) {
    Libmxnet.load(ApiLine.LINE);
    return device;
  }

  /** {@return a new scope on the CPU} The first one loads the native library. */
  public static MX open() {
    return open(Device.cpu());
  }

  /**
   * {@return a new scope on a device}
   *
   * @param device where its new arrays are made
   * @throws IllegalArgumentException if the library has no such device
   */
  public static MX open(Device device) {
    return new MX(device, false);
  }

  /**
   * {@return a scope on the CPU that need not be closed} The garbage collector frees each of its
   * arrays once nothing refers to it.
   *
   * <p>The garbage collector cannot see native memory. So TypedMX counts it, and calls {@code
   * System.gc()} when it passes twice what survived the last time, plus 64 MB. A sparse array
   * counts as at most 4 MB. With {@code -XX:+DisableExplicitGC} there is no such bound.
   *
   * <p>Closing the scope frees all its arrays. Its children are ordinary scopes.
   */
  public static MX auto() {
    return new MX(Device.cpu(), true);
  }

  /**
   * Changes how MXNet runs, in place of its environment variables.
   *
   * @param options sets the options
   * @throws IllegalStateException if the library is already loaded
   */
  public static void configure(Consumer<EngineOptions> options) {
    EngineOptions chosen = new EngineOptions();
    options.accept(chosen);
    Libmxnet.configure(chosen.variables);
  }

  /**
   * Lists the methods that match a name, with their signatures and options. The everyday method
   * comes first. No scope need be open, and the native library is not loaded.
   *
   * <p>In jshell, which cannot show a text of several lines, it prints the list and returns a count
   * of the matches. Anywhere else it prints nothing.
   *
   * <pre>{@code
   * jshell> MX.help("box_iou")
   * NDArray mx.npx().boxIou(NDArray lhs, NDArray rhs[, o -> ...])
   *     Bounding box overlap of two arrays.
   *     Options: format, out
   *     ...
   * }</pre>
   *
   * @param name a Java, native or Python name, such as {@code npx().boxNms}, {@code
   *     _contrib_box_nms} or {@code mx.npx.box_nms}; a part of one, such as {@code conv}; or words
   *     of a method's summary
   * @return the list; or, if nothing matches, a line that says so and has the nearest names
   */
  public static String help(String name) {
    return new Help(
            Map.of(
                "mx", MX.class,
                "array", NDArray.class,
                "model", Model.class,
                "dataset", Dataset.class,
                "optimizer", Optimizer.class))
        .about(Objects.requireNonNull(name, "name"));
  }

  /** {@return the maker of layers} This scope owns their parameters. */
  public Nn nn() {
    return Nn.on(this);
  }

  /** {@return a scope inside this one, with its device and mode} Closing this one closes it too. */
  public MX child() {
    return child(device());
  }

  /**
   * {@return a scope inside this one, on another device}
   *
   * @param device where its new arrays are made
   * @throws IllegalArgumentException if the library has no such device
   */
  public MX child(Device device) {
    return new MX(this, device, isTraining());
  }

  /**
   * {@return a scope inside this one, whose calls run in training mode} There dropout drops, and
   * batch normalization uses the batch's own statistics.
   */
  public MX training() {
    return new MX(this, device(), true);
  }

  /** {@return a scope inside this one, whose calls do not run in training mode} */
  public MX inference() {
    checkNotTracing("inference()");
    return new MX(this, device(), false);
  }

  /**
   * {@return a scope inside this one, whose calls run in training mode and are recorded for {@link
   * NDArray#backward()}} While it is open, this thread cannot call operators on the scopes around
   * it, since their gradients would be lost.
   *
   * <table class="striped">
   * <caption>The gradient where there is no derivative</caption>
   * <tr><th>Case<th>Gradient
   * <tr><td>Ties in {@code max} and {@code min}<td>They share it evenly. Pooling, {@code sort}, {@code topk} and {@code maximum} pick one.
   * <tr><td>{@code norm}, {@code std}, {@code hypot}, {@code arctan2} and lp pooling at zero<td>0
   * <tr><td>{@code power}, by the exponent at a base of 0, and by the base at an exponent of 0<td>0
   * <tr><td>{@code stopGradient}, comparisons, rounding, integers and empty arrays<td>The pass stops there. A variable that is reached only through them gets zeros.
   * <tr><td>{@code pinv}<td>That for changes which keep the rank
   * <tr><td>{@code cholesky}, {@code potrf}, {@code syevd}<td>That of a symmetric matrix. {@code eigh} gives its gradient to the triangle that it reads.
   * <tr><td>A slope that is infinite or undefined, as of {@code sqrt} at 0 or {@code gelu} at an infinity<td>Infinite or NaN, even if the element is then not chosen
   * </table>
   *
   * <p>These would give a wrong gradient, so they throw {@link IllegalStateException}:
   *
   * <ul>
   *   <li>Writing, while recording, into an array that has or needs a gradient.
   *   <li>A pass over an array that was overwritten after it was recorded.
   *   <li>A pass over batch normalization or RNN calls of which only some ran in training mode.
   *   <li>A second derivative through {@code fullyConnected}, {@code dropout}, {@code nd().clip},
   *       {@code radians}, {@code arcsinh}, {@code arccosh} or {@code logSigmoid}.
   *   <li>A pass through a call of the next table, in a {@link Model} too.
   * </ul>
   *
   * <table class="striped">
   * <caption>The calls that a backward pass refuses</caption>
   * <tr><th>Functions<th>When
   * <tr><td>{@code np()}: {@code bincount}; {@code linalg()}: {@code eig}, {@code eigvals}<td>Always
   * <tr><td>The vectors of {@code svd}, {@code eigh} and {@code syevd}<td>Where values repeat, or a singular value is zero
   * <tr><td>{@code qr}, {@code gelqf}<td>For dependent vectors, and for the complete {@code qr} of a tall matrix
   * <tr><td>The completed factor of a full {@code svd}<td>For an oblong matrix. Set {@code fullMatrices(false)}.
   * <tr><td>{@code slogdet}<td>For a singular matrix
   * <tr><td>Random changes of colour, {@code boxIou}, {@code boxDecode}, quantization<td>Always
   * <tr><td>{@code randomResizedCrop}<td>To one row or column
   * <tr><td>{@code hawkesll}<td>For any input but the background intensity
   * <tr><td>{@code nd().sampleUniform}, {@code sampleNormal}, {@code sampleGamma}, {@code sampleExponential}<td>For their parameters. Use {@code np().random()}.
   * </table>
   *
   * <p>An operator that MXNet has no backward pass for, such as {@code shuffle} or an optimizer's
   * update, gives an {@link dev.typedmx.MXNetException}.
   */
  public MX recording() {
    return recording(true);
  }

  /**
   * {@return a scope inside this one that records, as {@link #recording()} does}
   *
   * @param training whether its calls run in training mode
   */
  public MX recording(boolean training) {
    return childThatRecords(true, training);
  }

  /**
   * {@return a scope inside this one, whose calls are neither recorded nor run in training mode}
   * Its results are constants to a recording.
   */
  public MX paused() {
    checkNotTracing("paused()");
    return childThatRecords(false, false);
  }

  private void checkNotTracing(String method) {
    if (Scopes.isTracing(this)) {
      throw new IllegalStateException(
          method
              + " cannot be traced, since a model follows the modes in which it is run. To stop a gradient, call nd().stopGradient.");
    }
  }

  private MX childThatRecords(boolean recording, boolean training) {
    MX child = new MX(this, device(), training);
    try {
      Scopes.record(child, recording);
      return child;
    } catch (IllegalStateException e) {
      child.close();
      throw e;
    }
  }

  /**
   * {@return a scope inside this one, whose calls skip the checks that read an array's values} That
   * saves a wait for each such call. An index out of range or an integer division by zero can then
   * kill the process. Shapes and parameters are still checked.
   */
  public MX trusting() {
    MX child = child();
    Scopes.trust(child);
    return child;
  }

  /**
   * Copies a Java array of arrays, such as a {@code float[][]} or an {@code int[][][]}.
   *
   * <pre>{@code
   * NDArray a = mx.array(new float[][] {{1, 2}, {3, 4}});   // float32[2, 2]
   * float[][] rows = mx.toArray(a, float[][].class);
   * }</pre>
   *
   * <p>The dtype is float32 for {@code float}, float64 for {@code double}, int8, int16, int32 and
   * int64 for {@code byte}, {@code short}, {@code int} and {@code long}, uint16 for {@code char},
   * and bool for {@code boolean}. Java keeps no length below an empty array, so {@code new
   * float[0][3]} has the shape (0, 0).
   *
   * @param data primitives, nested to any depth
   * @return a new array, with an axis for each pair of brackets
   * @throws IllegalArgumentException if a row is null, rows differ in length, or the elements are
   *     not primitives
   */
  public NDArray array(Object[] data) {
    return NestedArrays.toNative(this, Objects.requireNonNull(data, "data"), null);
  }

  /**
   * Copies a Java array of arrays, as {@link #array(Object[])} does, into another dtype.
   *
   * @param data primitives, nested to any depth
   * @param dtype the type to convert them to; reals are cut toward zero for an integer one
   * @return a new array, with an axis for each pair of brackets
   * @throws IllegalArgumentException if a row is null, rows differ in length, the elements are not
   *     primitives, or an integer dtype cannot hold one
   */
  public NDArray array(Object[] data, DType dtype) {
    return NestedArrays.toNative(
        this, Objects.requireNonNull(data, "data"), Objects.requireNonNull(dtype, "dtype"));
  }

  /**
   * {@return an array's elements as nested Java arrays} They are converted as by {@link
   * NDArray#toFloatArray()} and its like.
   *
   * @param <T> the type of the result
   * @param a an array of any dtype and storage type
   * @param type such as {@code float[][].class}, with a pair of brackets for each axis
   * @throws IllegalArgumentException if the type is no array of primitives, or has another depth
   * @throws ArithmeticException if an element is outside the range of an integer type
   */
  public <T> T toArray(NDArray a, Class<T> type) {
    return NestedArrays.toJava(a, type);
  }

  /**
   * {@return a copy of the elements that NumPy's {@code a[indices]} chooses} It is never a view, so
   * writing to it leaves {@code a} alone. An index array or a mask is waited for and checked.
   *
   * <p>Positions and ranges on up to five axes cost one or two queued operators. The library cannot
   * index int16, uint16, uint32, uint64 or bfloat16, so such an array is converted whole on each
   * call, as a sparse one is.
   *
   * @param a an array of any dtype; a sparse one gives a dense result
   * @param indices what to take from each axis, outermost first
   * @throws IndexOutOfBoundsException if a position is not on its axis
   * @throws IllegalArgumentException if the indices do not fit the array, or each other
   */
  public NDArray get(NDArray a, Index... indices) {
    return Indexing.get(this, a, OpaqueIndex.subscripts(indices));
  }

  /**
   * Writes values over some elements of an array, as NumPy's {@code a[indices] = value} does. Where
   * a position is repeated, its last value stays. A refused call changes nothing.
   *
   * @param a a dense array
   * @param value cast to the array's dtype, and broadcast to the shape that {@link #get} would give
   * @param indices what to write on each axis, outermost first
   * @throws IndexOutOfBoundsException if a position is not on its axis
   * @throws IllegalArgumentException if the array is read-only or sparse, or the indices or the
   *     value do not fit
   */
  public void set(NDArray a, NDArray value, Index... indices) {
    Indexing.set(this, a, value, OpaqueIndex.subscripts(indices));
  }

  /**
   * Writes an integer over some elements of an array.
   *
   * @param a a dense array
   * @param value which an integer dtype must be able to hold
   * @param indices what to write on each axis, outermost first
   * @throws IndexOutOfBoundsException if a position is not on its axis
   * @throws IllegalArgumentException if the array is read-only or sparse, or the indices or the
   *     value do not fit
   */
  public void set(NDArray a, long value, Index... indices) {
    Indexing.set(this, a, value, OpaqueIndex.subscripts(indices));
  }

  /**
   * Writes a real number over some elements of an array.
   *
   * @param a a dense array
   * @param value cut toward zero for an integer dtype, which must be able to hold it
   * @param indices what to write on each axis, outermost first
   * @throws IndexOutOfBoundsException if a position is not on its axis
   * @throws IllegalArgumentException if the array is read-only or sparse, or the indices or the
   *     value do not fit
   */
  public void set(NDArray a, double value, Index... indices) {
    Indexing.set(this, a, value, OpaqueIndex.subscripts(indices));
  }

  /**
   * {@return a builder of a loader, which reads a dataset in batches}
   *
   * @param <T> the form of an item
   * @param <B> the form of a batch
   * @param dataset gives the items
   * @param batchify merges them
   */
  public <T extends Item, B extends Item> DataLoaderBuilder<B> loader(
      Dataset<T> dataset, BatchFunction<T, B> batchify) {
    return new DataLoaderBuilder<>(this, dataset, batchify);
  }

  /**
   * {@return an image's pixels: uint8 on the CPU, with the axes height, width and RGB}
   *
   * <p>It is turned upright, as its orientation tag says. Alpha is dropped, samples of 16 bits keep
   * their high 8, and of several frames the first is read.
   *
   * <p>The pixels are those of Pillow's {@code ImageOps.exif_transpose(image).convert("RGB")}, also
   * for progressive, compressed, CMYK and palette pictures. A colour profile or gamma is not
   * applied. There are two differences: transparent pixels of a GIF are black, where Pillow gives
   * their palette entry, and Pillow clips a gray picture of 16 bits to 255.
   *
   * <p>HEIC, AVIF and SVG are refused. So is a TIFF of reals, in Lab, in YCbCr other than as JPEG,
   * or with further bands. A picture that must be turned is held twice while that is done.
   *
   * @param image the content of a JPEG, PNG, GIF, WebP, TIFF or BMP file
   * @throws IOException if it is cut, garbled or no image, or has more pixels than the system
   *     property {@code mxnet.maxPixels} allows: by default 2^28
   */
  public NDArray decodeImage(byte[] image) throws IOException {
    return decodeImage(image, ImageColor.RGB);
  }

  /**
   * {@return an image's pixels: uint8 on the CPU, with the axes height, width and channels}
   *
   * @param image the content of a JPEG, PNG, GIF, WebP, TIFF or BMP file
   * @param color the channels
   * @throws IOException if it is cut, garbled or no image, or has more pixels than the system
   *     property {@code mxnet.maxPixels} allows: by default 2^28
   */
  public NDArray decodeImage(byte[] image, ImageColor color) throws IOException {
    return ImageDecoder.decode(this, image, color, "Cannot decode the bytes");
  }

  /**
   * Reads a file of arrays: MXNet's {@code .params} of any age, NumPy's {@code .npy} or {@code
   * .npz}, {@code .safetensors}, or the index of a sharded checkpoint. The content tells which it
   * is.
   *
   * <p>{@link ArrayFormat} lists what each format may hold. Every size is checked against the file
   * before memory is taken for an array. Elements pass through the Java heap in pieces of 256 KiB,
   * so an array may be larger than the heap, and than 2 GiB. A sparse array's indices and an npz's
   * directory are held in the heap. A path to a pipe or into a jar is read as a stream.
   *
   * @param file the file
   * @return its arrays, in its order; those without names are {@code arr_0}, {@code arr_1} and so
   *     on
   * @throws IOException if it cannot be read, or is cut or malformed; no array is then left open
   */
  public Map<String, NDArray> load(Path file) throws IOException {
    return ArrayFiles.load(this, file);
  }

  /**
   * Reads arrays from a stream, as {@link #load(Path)} does from a file.
   *
   * <p>An npz, or a stream of 8 MiB or more, goes through a temporary file in {@code
   * java.io.tmpdir}. The stream's length has no limit of its own, so bound one that you do not
   * trust.
   *
   * @param in read to its end, and left open
   * @return its arrays, in its order
   * @throws IOException if it cannot be read, or is cut or malformed
   */
  public Map<String, NDArray> load(InputStream in) throws IOException {
    return ArrayFiles.load(this, in);
  }

  /**
   * Writes arrays to a file, which is replaced whole or not at all. A name that ends in {@code
   * .npy}, {@code .npz} or {@code .safetensors} gets that format, one in {@code
   * .safetensors.index.json} gets shards beside it, and any other gets {@code .params}.
   *
   * <p>The file is written beside its place, flushed to disk and then renamed, so a reader sees the
   * old file or the new one, and a failure leaves the old one. It keeps the old one's permissions,
   * and a symbolic link is followed. Do not write to an array while it is being saved.
   *
   * @param file the file
   * @param arrays the arrays by name, written in the map's order
   * @throws IOException if it cannot be written
   * @throws IllegalArgumentException if the format cannot hold them
   */
  public void save(Path file, Map<String, NDArray> arrays) throws IOException {
    ArrayFiles.save(this, file, arrays);
  }

  /**
   * Writes one array to a file, as {@link #save(Path, Map)} does. It loads as {@code arr_0}.
   *
   * @param file the file
   * @param array the array
   * @throws IOException if it cannot be written
   * @throws IllegalArgumentException if the format cannot hold it
   */
  public void save(Path file, NDArray array) throws IOException {
    save(file, Map.of("arr_0", array));
  }

  /**
   * Writes arrays to a stream in the {@code .params} format.
   *
   * @param out flushed, and left open
   * @param arrays the arrays by name, written in the map's order
   * @throws IOException if it cannot be written
   * @throws IllegalArgumentException if the format cannot hold them
   */
  public void save(OutputStream out, Map<String, NDArray> arrays) throws IOException {
    save(out, arrays, ArrayFormat.PARAMS);
  }

  /**
   * Writes arrays to a stream.
   *
   * @param out flushed, and left open
   * @param arrays the arrays by name, written in the map's order
   * @param format the format
   * @throws IOException if it cannot be written
   * @throws IllegalArgumentException if the format cannot hold them
   */
  public void save(OutputStream out, Map<String, NDArray> arrays, ArrayFormat format)
      throws IOException {
    ArrayFiles.save(this, out, arrays, format);
  }

  /**
   * {@return a model, from the two files that MXNet 0.8 to 2.0 export} It closes with this scope.
   *
   * <p>The graph is UTF-8, or UTF-16 with a byte order mark. Java checks it before the library sees
   * it, and names the node that has a cycle, a bad index, a wrong number of inputs, an unknown
   * operator or parameter, or an array that is missing or of the wrong shape. This is what becomes
   * of the things that files hold:
   *
   * <ul>
   *   <li>Arrays match with {@code arg:} and {@code aux:} or without. Those that the graph does not
   *       use are ignored. Parameters from Gluon's {@code save_parameters} are refused if their
   *       names are not the graph's: use its {@code export}.
   *   <li>A variable with no array is an input. If it is a layer's weight, bias, scale or
   *       statistic, or Gluon marked it as a parameter, it is reported as missing.
   *   <li>{@code SoftmaxOutput}, {@code SVMOutput} and the regression outputs need no label to
   *       predict.
   *   <li>An extent that is written as 0, as in a recurrent network's first state or a random draw,
   *       is inferred. So are a shape that is absent, and an {@code arange} with {@code
   *       infer_range}. An input's declared shape fixes only its number of axes.
   *   <li>{@code BatchNorm_v1}, {@code Convolution_v1}, {@code Pooling_v1}, {@code CuDNNBatchNorm},
   *       {@code SyncBatchNorm}, {@code SparseEmbedding}, the deformable convolutions, and {@code
   *       _np_*} operators that became {@code _npi_*} run as their equivalents.
   *   <li>An operator that has changed means what it did in the version and the shape mode that
   *       wrote the file. Such are {@code GroupNorm}, {@code multinomial}, {@code concatenate},
   *       {@code pad}, {@code AdaptiveAvgPooling2D}, {@code Reshape} with {@code target_shape}, and
   *       the {@code det} of one matrix.
   *   <li>Squeeze-and-excitation blocks run with oneDNN, although in Python on 2.0 they fail.
   *   <li>Convolutions, dense layers and attention that Python fused with {@code optimize_for} are
   *       put back as the original layers, so they can be trained. The last keeps the fused node's
   *       name.
   *   <li>A graph that Python quantized runs as it is, and has no gradient. Attention that 2.0
   *       quantized is refused, since its kernel reads freed memory.
   *   <li>{@code foreach}, {@code while_loop} and {@code cond} of {@code sym.contrib} run. A {@code
   *       while_loop} that ends early leaves zeros in the rest of its outputs. Their {@code npx}
   *       forms are refused, since 2.0.0b1 exports them without their parameters.
   *   <li>{@code Custom} operators, which are written in Python, are refused. For operators in C++,
   *       call {@link #loadLibrary} first.
   * </ul>
   *
   * <p>Each release line loads the other's exports. 2.0 refuses {@code _scatter_*} arithmetic,
   * {@code quantize_asym}, {@code quantized_rnn}, {@code ifft}, and attention that 1.9.1 quantized.
   * 1.9.1 refuses the operators and choices that 2.0 added, such as {@code masked_softmax}, {@code
   * mish} and {@code concatenate} with no axis, and layers that 2.0 quantized. Both refuse the
   * other's {@code adam}, {@code ftml}, {@code rmsprop} and {@code rmspropalex} updates, whose
   * formulas differ.
   *
   * @param symbol the graph, such as {@code net-symbol.json}
   * @param parameters its arrays, such as {@code net-0000.params}
   * @throws IOException if a file cannot be read or is malformed, a parameter is missing, or the
   *     library lacks an operator of the graph
   */
  public Model loadModel(Path symbol, Path parameters) throws IOException {
    return Models.load(this, symbol, parameters);
  }

  /**
   * {@return a model, as {@link #loadModel(Path, Path)} gives it}
   *
   * @param symbol the graph; read to its end, and left open
   * @param parameters its arrays; read to its end, and left open
   * @throws IOException if a stream cannot be read or is malformed, a parameter is missing, or the
   *     library lacks an operator of the graph
   */
  public Model loadModel(InputStream symbol, InputStream parameters) throws IOException {
    return Models.load(this, symbol, parameters);
  }

  /**
   * {@return a model, from a graph and arrays that are already in memory} It holds these arrays
   * themselves, so they must stay open.
   *
   * @param symbol the graph, such as {@code net-symbol.json}
   * @param parameters its arrays by name, with or without {@code arg:} and {@code aux:}
   * @throws IOException if the graph cannot be read or is malformed, a parameter is missing, or the
   *     library lacks an operator of the graph
   */
  public Model loadModel(Path symbol, Map<String, NDArray> parameters) throws IOException {
    return Models.load(this, symbol, parameters);
  }

  /**
   * Adds the operators of a library that was built with MXNet's {@code lib_api.h}. It stays loaded,
   * and loading it again does nothing.
   *
   * <p>Any thread may call this at any time. It waits for queued work, and other threads' calls
   * wait for it. The system loads only real files, so copy a library out of a jar first. These are
   * refused, with no operator added or changed:
   *
   * <ul>
   *   <li>a file that is missing, cut short, for another CPU, or no library of operators or
   *       functions;
   *   <li>a library with an undefined symbol, or for another version of {@code lib_api.h} than 11;
   *   <li>an operator with the name of one of MXNet's or of another library's, aliases included;
   *   <li>an operator that lacks a required function, or an {@code initialize} that fails;
   *   <li>a file that has changed since this process opened it.
   * </ul>
   *
   * <p>libmxnet ends the process if a library registers a function's name a second time. This
   * therefore refuses one whose file spells out a name that is taken. It cannot tell for a library
   * that also looks functions up, or that computes their names.
   *
   * @param library the shared library
   * @throws IOException if it is missing or no such library, or would replace an operator
   */
  public static void loadLibrary(Path library) throws IOException {
    Libmxnet.load(ApiLine.LINE);
    Plugins.load(library);
  }
}
