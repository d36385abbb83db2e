package dev.typedmx.internal.registry;

import static dev.typedmx.internal.c.Errors.check;

import com.sun.jna.Pointer;
import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.Shape;
import dev.typedmx.internal.c.Scratch;
import dev.typedmx.internal.c.SymbolApi;
import dev.typedmx.internal.value.Codes;
import dev.typedmx.internal.value.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Has the library infer a graph's outputs from the shapes and dtypes that its variables note. It
 * needs a platform thread, and a graph that was checked.
 */
public final class SymbolTypes {
  private SymbolTypes() {}

  /** The dense layout of each output, or null for one that is not wholly known. */
  public static List<@Nullable Layout> ofOutputs(String json) {
    return NativeSymbols.using(
        NativeSymbols.fromJson(json),
        symbol -> {
          List<@Nullable Shape> shapes = shapes(symbol);
          int[] dtypes = dtypes(symbol);
          List<@Nullable Layout> layouts = new ArrayList<>();
          for (Shape shape : shapes) {
            int code = dtypes[layouts.size()];
            DType dtype = code < 0 ? null : Codes.DTYPES.get(code);
            layouts.add(
                shape == null || dtype == null ? null : Layout.dense(shape, dtype, Device.cpu()));
          }
          return layouts;
        });
  }

  private static List<@Nullable Shape> shapes(long symbol) {
    List<@Nullable Shape> shapes = new ArrayList<>();
    for (int @Nullable [] extents : NativeSymbols.outputShapes(symbol)) {
      boolean known = extents != null && Arrays.stream(extents).allMatch(extent -> extent >= 0);
      shapes.add(known ? Shape.of(Arrays.stream(extents).asLongStream().toArray()) : null);
    }
    return shapes;
  }

  private static int[] dtypes(long symbol) {
    Scratch out = Scratch.of(24);
    long at = out.address;
    long rest = at + 16;
    check(SymbolApi.MXSymbolInferType(symbol, 0, 0, 0, rest, rest, at, at + 8, rest, rest, rest));
    return new Pointer(out.memory.getLong(8)).getIntArray(0, out.memory.getInt(0));
  }
}
