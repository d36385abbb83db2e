package dev.typedmx.internal;

public final class Autograd {
  static final class Node {}
}
