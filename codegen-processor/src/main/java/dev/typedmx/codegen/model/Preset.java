package dev.typedmx.codegen.model;

/** A parameter that the method sends by itself. */
public sealed interface Preset {
  String key();

  /** A fixed value, or a default. */
  record Text(String key, String text) implements Preset {}

  /** The length of a list that the caller passed. */
  record Count(String key, Argument list) implements Preset {}

  /** The scope's device. */
  record Device(String key) implements Preset {}
}
