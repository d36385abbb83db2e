package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LineFoldersTest {
  @Test
  void aTestInThisLinesOwnFolderSaysWhy() throws IOException {
    List<Path> tests;
    try (Stream<Path> files = Files.walk(TestedLine.FOLDER.resolve("src/test/java"))) {
      tests = files.filter(file -> file.toString().matches(".*(Test|IT)\\.java")).toList();
    }

    assertThat(tests).isNotEmpty();
    for (Path test : tests) {
      assertWithMessage("%s has @OnlyOn on its class", test)
          .that(Files.readString(test).contains("\n@OnlyOn("))
          .isTrue();
    }
  }
}
