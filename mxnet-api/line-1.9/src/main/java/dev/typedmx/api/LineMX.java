package dev.typedmx.api;

import dev.typedmx.Device;
import dev.typedmx.Scope;

/** The methods of {@link MX} that only MXNet 1.9 has, which are none. */
abstract class LineMX extends GeneratedMX {
  LineMX(Device device, boolean collected) {
    super(device, collected);
  }

  LineMX(Scope parent, Device device, boolean training) {
    super(parent, device, training);
  }
}
