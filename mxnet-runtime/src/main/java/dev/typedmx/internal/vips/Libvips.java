package dev.typedmx.internal.vips;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.StringArray;
import com.sun.jna.ptr.PointerByReference;
import dev.typedmx.internal.load.Loader;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The C functions of libvips and its GLib. Options are names and values, and then a null. */
interface Libvips extends Library {
  /** Loads the library and sets it up. */
  static Libvips open() {
    String file = Loader.openVips().toString();
    // Lazy and local, so that its GLib displaces no other.
    Map<String, Object> options = Map.of(OPTION_OPEN_FLAGS, 1);
    Libvips vips = Native.load(file, Libvips.class, options);
    if (vips.vips_init("typedmx") != 0) {
      throw new UnsatisfiedLinkError(file + " did not start.");
    }
    // Its warnings, as of a faulty colour profile, go to a function that does nothing with them.
    Pointer silence = NativeLibrary.getInstance(file, options).getFunction("vips_version_string");
    vips.g_log_set_handler("VIPS", ~3, silence, null);
    // A cached operation would outlive the bytes that it reads.
    vips.vips_cache_set_max(0);
    vips.vips_concurrency_set(1);
    // By default a reader sets up 64 buffers of rows, for threads that here do not exist.
    configure(vips, "--vips-tile-height=1", "--vips-fatstrip-height=4");
    return vips;
  }

  /** Gives it settings that it takes only as a command line. */
  private static void configure(Libvips vips, String... settings) {
    Pointer parser = vips.g_option_context_new(null);
    Pointer group = vips.g_option_group_new("vips", "", "", null, null);
    vips.vips_add_option_entries(group);
    vips.g_option_context_set_main_group(parser, group);
    try (StringArray line =
        new StringArray(
            Stream.concat(Stream.of("typedmx"), Stream.of(settings)).toArray(String[]::new))) {
      int[] count = {1 + settings.length};
      vips.g_option_context_parse(parser, count, new PointerByReference(line), null);
    }
    vips.g_option_context_free(parser);
  }

  int vips_init(String program);

  void vips_add_option_entries(Pointer group);

  void vips_cache_set_max(int operations);

  void vips_concurrency_set(int threads);

  Pointer vips_error_buffer_copy();

  void vips_error_clear();

  @Nullable String vips_foreign_find_load_buffer(Pointer bytes, long length);

  int vips_jpegload_buffer(
      Pointer bytes, long length, PointerByReference out, @Nullable Object... options);

  @Nullable Pointer vips_image_new_from_buffer(
      Pointer bytes, long length, String text, @Nullable Object... options);

  int vips_image_get_width(Pointer image);

  int vips_image_get_height(Pointer image);

  int vips_image_get_bands(Pointer image);

  int vips_image_get_format(Pointer image);

  int vips_image_get_interpretation(Pointer image);

  int vips_image_get_orientation(Pointer image);

  @Nullable Pointer vips_image_copy_memory(Pointer image);

  int vips_autorot(Pointer image, PointerByReference out, @Nullable Object... options);

  @Nullable Pointer vips_region_new(Pointer image);

  @Nullable Pointer vips_region_fetch(
      Pointer region, int left, int top, int width, int height, long[] length);

  int g_log_set_handler(String domain, int levels, Pointer handler, @Nullable Pointer data);

  Pointer g_option_context_new(@Nullable String usage);

  Pointer g_option_group_new(
      String name, String description, String help, @Nullable Pointer data, @Nullable Pointer free);

  void g_option_context_set_main_group(Pointer parser, Pointer group);

  int g_option_context_parse(
      Pointer parser, int[] count, PointerByReference words, @Nullable Pointer error);

  void g_option_context_free(Pointer parser);

  void g_object_unref(Pointer object);

  void g_free(Pointer memory);
}
