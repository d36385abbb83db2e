package dev.typedmx.api;

/** The channels that an image is decoded to, whichever it was saved with. */
public enum ImageColor {
  /** One channel. */
  GRAYSCALE,
  /** Red, green and blue, in that order. */
  RGB
}
