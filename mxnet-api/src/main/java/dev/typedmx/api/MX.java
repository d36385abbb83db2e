package dev.typedmx.api;

import dev.typedmx.Device;
import dev.typedmx.internal.Libmxnet;
import dev.typedmx.internal.api.Help;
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
public final class MX extends GeneratedMX {
  private MX(Device device, boolean collected) {
    super(device, collected);
  }

  private MX(MX parent, Device device, boolean training) {
    super(parent, device, training);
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
   * Looks up an operator, for use in jshell. The native library is not loaded.
   *
   * <pre>{@code
   * jshell> MX.help("box_iou")
   * $1 ==> "mx.nd().contrib().boxIou(lhs, rhs), mx.npx().boxIou(lhs, rhs): Bounding box overlap ..."
   * }</pre>
   *
   * @param name a native, Python or Java name, such as {@code _contrib_box_nms}, {@code
   *     mx.npx.box_nms}, {@code box_nms} or {@code npx().boxNms}
   * @return one line with each method of that name, its summary, and its native and Python names;
   *     or, if there is none, the names that come closest
   */
  public static String help(String name) {
    return Help.about(Objects.requireNonNull(name, "name"));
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
   * batch normalization uses the batch and updates its moving statistics.
   */
  public MX training() {
    return new MX(this, device(), true);
  }
}
