package dev.typedmx.examples.serving;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingDouble;

import com.google.gson.Gson;
import dev.typedmx.DType;
import dev.typedmx.api.MX;
import dev.typedmx.examples.serving.Classifier.Guess;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ServerTest {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final ExecutorService CLIENTS = Executors.newFixedThreadPool(8);

  private static List<Sample> samples;
  private static Classifier classifier;
  private static Server server;

  @BeforeAll
  static void start() throws IOException {
    samples = Sample.heldOut();
    classifier = new Classifier();
    server = new Server(classifier, 0);
  }

  @AfterAll
  static void stop() {
    CLIENTS.shutdown();
    server.close();
    classifier.close();
  }

  @Test
  void eightClientsEachGetTheTopFiveOfTheirOwnImage() throws Exception {
    List<byte[]> images = new ArrayList<>();
    for (Sample sample : samples) {
      images.add(sample.encode("png", 1 + images.size() % 4));
    }
    float[] direct = Sample.probabilities(samples);

    List<HttpResponse<String>> answers = postAtOnce(images);

    int right = 0;
    for (int i = 0; i < samples.size(); i++) {
      float[] row = Arrays.copyOfRange(direct, 10 * i, 10 * i + 10);
      List<Guess> guesses = guesses(answers.get(i));
      assertThat(guesses.stream().map(Guess::digit).toList()).isEqualTo(topFive(row));
      guesses.forEach(g -> assertThat(g.probability()).isWithin(1e-4f).of(row[g.digit()]));
      right += guesses.get(0).digit() == samples.get(i).label() ? 1 : 0;
    }
    assertThat(samples).hasSize(360);
    assertThat(right).isAtLeast(330);
  }

  @Test
  void jpegIsReadToo() throws Exception {
    Sample sample = samples.get(0);

    assertThat(guesses(post(sample.encode("jpeg", 8))).get(0).digit()).isEqualTo(sample.label());
  }

  @Test
  void memoryStaysFlatThroughGoodAndBadRequests() throws Exception {
    // 64 KiB when decoded, so keeping each would cost 55 MiB in the measured rounds.
    byte[] image = samples.get(0).encode("png", 32);
    byte[] cut = Arrays.copyOf(image, image.length / 2);
    List<byte[]> round = IntStream.range(0, 300).mapToObj(i -> i % 50 == 0 ? cut : image).toList();
    postAtOnce(round);
    postAtOnce(round);
    long handles = MX.liveHandles();
    long resident = Memory.now().residentBytes();

    for (int i = 0; i < 3; i++) {
      assertThat(postAtOnce(round).stream().filter(a -> a.statusCode() == 200)).hasSize(294);
    }

    assertThat(MX.liveHandles()).isEqualTo(handles);
    assertThat(Memory.now().residentBytes() - resident).isLessThan(16 << 20);
  }

  @Test
  void garbageIsRefused() throws Exception {
    byte[] png = samples.get(0).encode("png", 4);
    byte[] jpeg = samples.get(0).encode("jpeg", 8);

    assertRefused(post(new byte[0]), 415, "must be a PNG or JPEG");
    assertRefused(post("seven".getBytes(UTF_8)), 415, "must be a PNG or JPEG");
    assertRefused(post(samples.get(0).encode("gif", 1)), 415, "must be a PNG or JPEG");
    assertRefused(post(Arrays.copyOf(png, 12)), 400, "cannot be decoded");
    assertRefused(post(Arrays.copyOf(png, png.length / 2)), 400, "cannot be decoded");
    assertRefused(post(Arrays.copyOf(jpeg, jpeg.length - 100)), 400, "cannot be decoded");
    assertThat(guesses(post(png))).hasSize(5);
  }

  @Test
  void tooManyBytesOrPixelsAreRefused() throws Exception {
    BufferedImage wide = new BufferedImage(Upload.MAX_SIDE + 1, 1, BufferedImage.TYPE_BYTE_GRAY);

    assertRefused(post(new byte[Upload.MAX_BYTES + 1]), 413, "over 4 MiB");
    assertRefused(post(new byte[4 * Upload.MAX_BYTES]), 413, "over 4 MiB");
    assertRefused(post(Sample.encode(wide, "png")), 413, "over 4096 pixels");
  }

  @Test
  void theSignatureAndTheMemoryAreShown() throws Exception {
    String signature = send(server.uri().resolve("/signature"), "GET", new byte[0]).body();
    String memory = send(server.uri().resolve("/memory"), "GET", new byte[0]).body();

    assertThat(signature).contains("data: float32[batch, 1, ?, ?]");
    assertThat(signature).contains(": float32[batch, 10]");
    // The model has 38,282 parameters.
    assertThat(new Gson().fromJson(memory, Memory.class).liveBytes()).isAtLeast(4 * 38_282);
  }

  @Test
  void anArrayThatTheModelCannotTakeGetsTheReason() throws Exception {
    URI predict = server.uri().resolve("/predict");

    assertRefused(
        send(predict, "POST", Sample.npy(new float[192], DType.FLOAT32, 1, 8, 8, 3)),
        400,
        "data must be float32[batch, 1, 8, 8], but is float32[1, 8, 8, 3]");
    assertRefused(send(predict, "POST", samples.get(0).encode("png", 1)), 415, "npy");
    assertRefused(send(predict, "POST", new byte[Upload.MAX_ARRAY_BYTES + 1]), 413, "256 KiB");
  }

  @Test
  void aShortSoakGetsRightAnswersAndLeavesNoArray() throws Exception {
    Soak.Result result = Soak.run(Duration.ofSeconds(4));

    assertThat(result.faults()).isEmpty();
    assertThat(result.bad()).isAtLeast(Soak.CLIENTS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"GET", "PUT", "DELETE", "HEAD"})
  void otherMethodsAreRefused(String method) throws Exception {
    HttpResponse<String> answer = send(server.uri(), method, new byte[0]);

    assertRefused(answer, 405, method.equals("HEAD") ? "" : "Use POST");
    assertThat(answer.headers().allValues("Allow")).containsExactly("POST");
  }

  @Test
  void otherPathsPointToTheRightOne() throws Exception {
    assertRefused(send(server.uri().resolve("/classify2"), "POST", new byte[1]), 404, "/classify.");
  }

  private static List<Integer> topFive(float[] row) {
    return IntStream.range(0, 10).boxed().sorted(comparingDouble(d -> -row[d])).limit(5).toList();
  }

  private static List<Guess> guesses(HttpResponse<String> answer) {
    assertThat(answer.statusCode()).isEqualTo(200);
    return List.of(new Gson().fromJson(answer.body(), Guess[].class));
  }

  private static void assertRefused(HttpResponse<String> answer, int status, String reason) {
    assertThat(answer.body()).contains(reason);
    assertThat(answer.statusCode()).isEqualTo(status);
  }

  private static List<HttpResponse<String>> postAtOnce(List<byte[]> bodies) throws Exception {
    List<Callable<HttpResponse<String>>> posts = new ArrayList<>();
    bodies.forEach(body -> posts.add(() -> post(body)));
    List<HttpResponse<String>> answers = new ArrayList<>();
    for (Future<HttpResponse<String>> answer : CLIENTS.invokeAll(posts)) {
      answers.add(answer.get());
    }
    return answers;
  }

  private static HttpResponse<String> post(byte[] body) throws Exception {
    return send(server.uri(), "POST", body);
  }

  private static HttpResponse<String> send(URI uri, String method, byte[] body) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(uri)
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
            .build();
    return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
  }
}
