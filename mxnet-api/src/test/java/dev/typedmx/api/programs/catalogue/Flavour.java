package dev.typedmx.api.programs.catalogue;

/** A kind of program. */
enum Flavour {
  /** Blocks of two-dimensional layers that a model can fuse, then calls of a network. */
  CONVNET,
  /** Mostly layers, and only calls that a loaded graph can state. */
  NETWORK,
  /** Layers, then anything. */
  MIXED,
  /** Any calls on finite reals. */
  GENERAL,
  /** Inputs with NaN in them. */
  HOLES,
  /** Integers, some large. */
  WHOLE;

  boolean isGraph() {
    return this == CONVNET || this == NETWORK;
  }
}
