package dev.typedmx.wheel;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LicenceTextsTest {
  @TempDir Path dir;

  @Test
  void eachLicenceAndExceptionOfTheNoticeIsWritten() throws IOException {
    supply("See licenses/MIT.txt and\nlicenses/GCC-exception-3.1.txt.");

    assertThat(Files.readString(dir.resolve("licenses/MIT.txt"))).startsWith("MIT License");
    assertThat(Files.readString(dir.resolve("licenses/GCC-exception-3.1.txt")))
        .startsWith("GCC RUNTIME LIBRARY EXCEPTION");
  }

  @Test
  void aTextThatIsThereIsLeftAlone() throws IOException {
    supply("licenses/MIT.txt");
    Path text = Files.setLastModifiedTime(dir.resolve("licenses/MIT.txt"), FileTime.fromMillis(0));

    supply("licenses/MIT.txt");

    assertThat(Files.getLastModifiedTime(text).toMillis()).isEqualTo(0);
  }

  @Test
  void anUnknownIdentifierFailsTheBuild() {
    assertThat(assertThrows(IOException.class, () -> supply("licenses/BSD.txt")))
        .hasMessageThat()
        .contains("BSD, which is not an SPDX identifier");
  }

  private void supply(String notice) throws IOException {
    Path file = Files.writeString(dir.resolve("NOTICE"), notice);
    LicenceTexts.main(new String[] {file.toString(), dir.toString()});
  }
}
