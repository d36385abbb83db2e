package dev.typedmx.api.ops;

import dev.typedmx.api.MX;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a scope, and the same random numbers in every run. */
abstract class SeededTest {
  final MX mx = MX.open();

  @BeforeEach
  void seed() {
    mx.seed(1);
  }

  @AfterEach
  void close() {
    mx.close();
  }
}
