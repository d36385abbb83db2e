package dev.typedmx.api.site;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.api.OnlyOn;
import java.io.IOException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

@OnlyOn(line = "2.0", because = "It looks for 2.0's descriptions")
class JarsIT {
  private static final String ND = "dev/typedmx/api/ops/Nd";
  private static final String REQUIRED = "numFilter : int (non-negative), required";
  private static final String DEFAULT = "numGroup : int (non-negative), optional, default=1";
  private static final String EXAMPLE = "mx.nd().reshape(";

  @Test
  void theJavadocJarHasParametersAndExamples() throws IOException {
    Element page = Jsoup.parse(entry("mxnet-api", "javadoc", ND + ".html"));

    assertThat(page.select("[id^='convolution('] dl.parameters dt").eachText())
        .containsAtLeast(REQUIRED, DEFAULT)
        .inOrder();
    assertThat(page.select("[id^='reshape('] pre").text()).contains(EXAMPLE);
  }

  @Test
  void theSourcesJarHasTheGeneratedComments() throws IOException {
    String source = entry("mxnet-api", "sources", ND + ".java");

    assertThat(source).contains("<dt><code>" + REQUIRED + "</code></dt>");
    assertThat(source).contains("<dt><code>" + DEFAULT + "</code></dt>");
    assertThat(source).contains(EXAMPLE);
    assertThat(entry("mxnet-api", "sources", "dev/typedmx/api/MX.java")).contains("class MX");
  }

  @Test
  void theRuntimeHasBothJars() throws IOException {
    assertThat(entry("mxnet-runtime", "sources", "dev/typedmx/NDArray.java"))
        .contains("class NDArray");
    assertThat(entry("mxnet-runtime", "javadoc", "dev.typedmx.runtime/dev/typedmx/NDArray.html"))
        .contains("toFloatArray");
  }

  @Test
  void katexComesWithItsLicenceAndStaysOffTheClassPath() throws IOException {
    assertThat(entry("mxnet-api", "javadoc", "katex/LICENSE")).contains("MIT License");
    assertThat(entry("mxnet-api", "javadoc", "katex/katex.min.js")).contains("katex");
    assertThat(getClass().getResource("/META-INF/resources/webjars/katex/")).isNull();
  }

  private static String entry(String module, String classifier, String name) throws IOException {
    String version = System.getProperty("typedmx.version");
    String folder = module.equals("mxnet-api") ? "line-2.0" : "../" + module;
    String path = "%s/target/%s-%s-%s.jar".formatted(folder, module, version, classifier);
    try (ZipFile jar = new ZipFile(path)) {
      ZipEntry entry = jar.getEntry(name);
      assertWithMessage("%s in %s", name, path).that(entry).isNotNull();
      return new String(jar.getInputStream(entry).readAllBytes(), UTF_8);
    }
  }
}
