package dev.typedmx.api.programs.catalogue;

/** A kind of program. */
enum Flavour {
  /** Mostly layers, and only calls that a loaded graph can state. */
  NETWORK,
  /** Layers, then anything. */
  MIXED,
  /** Any calls on finite reals. */
  GENERAL,
  /** Inputs with NaN in them. */
  HOLES,
  /** Integers, some large. */
  WHOLE
}
