package dev.typedmx.wheel;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the fetcher on a tiny wheel, with shell scripts in place of pip. */
class FetchingTest {
  private static final List<String> ABSENT = List.of("no-such-pip");

  @TempDir Path dir;
  private Path published;
  private Path wheels;
  private Wheel wheel;

  @BeforeEach
  void publishWheel() throws IOException {
    wheels = dir.resolve("kept wheels");
    published = dir.resolve("mxnet-7.0-py3-none-tag.whl");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(published))) {
      for (String name :
          List.of(
              "libmxnet.so",
              "libgfortran.so.5",
              "libinfo.py",
              "a/libb.so",
              "include/mxnet/a.h",
              "include/../../b.h",
              "src/a.cc")) {
        zip.putNextEntry(new ZipEntry("mxnet/" + name));
        zip.write("abc".getBytes(UTF_8));
      }
    }
    wheel = new Wheel("7", "platform", "7.0", "tag", Sha256.of(published));
  }

  @Test
  void aKeptWheelNeedsNoPip() throws Exception {
    Path fetched = get(List.of(workingPip()));

    assertThat(get(List.of(ABSENT))).isEqualTo(fetched);
    assertThat(Files.mismatch(fetched, published)).isEqualTo(-1);
  }

  @Test
  void anAbsentOrFailingPipGivesWayToTheNext() throws Exception {
    Path fetched = get(List.of(ABSENT, pip("old", "exit 1"), workingPip()));

    assertThat(Files.mismatch(fetched, published)).isEqualTo(-1);
  }

  @Test
  void aDamagedKeptWheelIsFetchedAgain() throws Exception {
    Files.writeString(get(List.of(workingPip())), "cut");

    assertThat(Files.mismatch(get(List.of(workingPip())), published)).isEqualTo(-1);
  }

  @Test
  void concurrentBuildsEachGetTheWholeWheel() throws Exception {
    List<String> pip = workingPip();
    Callable<String> build = () -> Sha256.of(get(List.of(pip)));
    ExecutorService builds = Executors.newFixedThreadPool(4);
    try {
      for (Future<String> hash : builds.invokeAll(Collections.nCopies(4, build))) {
        assertThat(hash.get()).isEqualTo(wheel.sha256());
      }
    } finally {
      builds.shutdown();
    }
    assertThat(wheels.toFile().list()).asList().containsExactly(wheel.fileName());
  }

  @Test
  void aMissingPipSaysWhatToInstallAndWhereAWheelCanGo() {
    String message = failure(ABSENT);

    assertThat(message).contains("tried no-such-pip");
    assertThat(message).contains("python3-pip");
    assertThat(message).contains(wheels.resolve(wheel.fileName()).toString());
  }

  @Test
  void aFailedDownloadQuotesPip() throws IOException {
    String message = failure(pip("offline", "echo 'no route' >&2; exit 1"));

    assertThat(message).contains("no route");
    assertThat(message).contains("pip config list");
  }

  @Test
  void aWrongHashNamesBothHashesAndKeepsNothing() throws IOException {
    Files.writeString(published, "something else");

    String message = failure(workingPip());

    assertThat(message).contains(wheel.sha256());
    assertThat(message).contains(Sha256.of(published));
    assertThat(message).contains("pip cache purge");
    assertThat(wheels.toFile().list()).isEmpty();
  }

  @Test
  void anUnusableFolderNamesTheSettingThatMovesIt() throws IOException {
    Files.writeString(wheels, "a file");

    assertThat(failure(workingPip())).contains("-Dmxnet.wheels=DIR");
  }

  @Test
  void anUnsupportedPlatformListsTheSupportedOnes() {
    String[] args = {"2.0", "windows-x86_64", wheels.toString(), dir.toString(), dir.toString()};

    String message = assertThrows(IOException.class, () -> WheelFetcher.main(args)).getMessage();

    assertThat(message).contains("2.0 on windows-x86_64 is not supported");
    assertThat(message).contains("2.0 on linux-x86_64");
    assertThat(message).contains("-Dmxnet.library=PATH");
  }

  @Test
  void onlyTheLibrariesAreExtractedAndIndexed() throws IOException {
    Path out = dir.resolve("out");

    new Extraction(wheel, out).extract(published);

    assertThat(out.toFile().list())
        .asList()
        .containsExactly("index.txt", "libmxnet.so", "libgfortran.so.5");
    assertThat(Files.readAllLines(out.resolve("index.txt")))
        .contains("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad 3 libmxnet.so");
  }

  @Test
  void anExtractionIsCurrentUntilThePinChangesOrAFileIsCut() throws IOException {
    Path out = dir.resolve("out");
    Extraction extraction = new Extraction(wheel, out);
    assertThat(extraction.isCurrent()).isFalse();

    extraction.extract(published);
    assertThat(extraction.isCurrent()).isTrue();
    assertThat(new Extraction(new Wheel("7", "platform", "7.0", "tag", "0"), out).isCurrent())
        .isFalse();

    Files.writeString(out.resolve("libmxnet.so"), "a");
    assertThat(extraction.isCurrent()).isFalse();
  }

  @Test
  void theHeadersAreExtractedOnceForEachPin() throws IOException {
    Path out = dir.resolve("out");
    Headers headers = new Headers(wheel, out);
    assertThat(headers.isCurrent()).isFalse();

    headers.extract(published);

    assertThat(out.toFile().list()).asList().containsExactly("include", "src", "wheel.sha256");
    assertThat(Files.readString(out.resolve("include/mxnet/a.h"))).isEqualTo("abc");
    assertThat(Files.exists(dir.resolve("b.h"))).isFalse();
    assertThat(headers.isCurrent()).isTrue();
    assertThat(new Headers(new Wheel("7", "platform", "7.0", "tag", "0"), out).isCurrent())
        .isFalse();
  }

  private Path get(List<List<String>> commands) throws IOException, InterruptedException {
    return new WheelStore(wheels, new Pip(commands)).get(wheel);
  }

  private String failure(List<String> command) {
    return assertThrows(IOException.class, () -> get(List.of(command))).getMessage();
  }

  private List<String> workingPip() throws IOException {
    return pip(
        "working",
        "for a; do case $a in --dest=*) cp '" + published + "' \"${a#*=}\";; esac; done");
  }

  private List<String> pip(String name, String download) throws IOException {
    String script = "if [ $1 = --version ]; then echo " + name + "; exit; fi\n" + download;
    return List.of("sh", Files.writeString(dir.resolve(name), script).toString());
  }
}
