package dev.typedmx.wheel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Supplies the licence texts that Apache's wheels leave out, from the SPDX License List. */
public final class LicenceTexts {
  private static final Pattern MENTION = Pattern.compile("licenses/([\\w.-]+)\\.txt");

  private LicenceTexts() {}

  /**
   * Writes each {@code licenses/ID.txt} that a notice mentions.
   *
   * @param args the notice, and the folder that its paths start from
   * @throws IOException if SPDX has no such identifier, or a file cannot be written
   */
  public static void main(String[] args) throws IOException {
    if (args.length != 2) {
      throw new IllegalArgumentException("Usage: LicenceTexts NOTICE OUTPUT_DIR");
    }
    for (Matcher mention = MENTION.matcher(Files.readString(Path.of(args[0]))); mention.find(); ) {
      Path file = Path.of(args[1], mention.group());
      String text = text(mention.group(1));
      // A file that is written again has the whole jar compressed again.
      if (!Files.exists(file) || !Files.readString(file).equals(text)) {
        Files.createDirectories(file.resolveSibling(""));
        Files.writeString(file, text);
      }
    }
  }

  private static String text(String id) throws IOException {
    try (InputStream in =
        LicenceTexts.class.getResourceAsStream("/resources/stdlicenses/" + id + ".json")) {
      if (in == null) {
        throw new IOException("The notice names " + id + ", which is not an SPDX identifier.");
      }
      JsonObject entry =
          JsonParser.parseString(new String(in.readAllBytes(), UTF_8)).getAsJsonObject();
      return entry
          .get(entry.has("licenseText") ? "licenseText" : "licenseExceptionText")
          .getAsString();
    }
  }
}
