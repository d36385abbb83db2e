package dev.typedmx.examples.serving;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.typedmx.examples.serving.Classifier.Guess;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;

/** Answers each path, and any request that is at fault with the reason. */
final class Endpoints implements HttpHandler {
  private static final System.Logger LOG = System.getLogger(Endpoints.class.getName());
  private static final String JSON = "application/json";
  private static final String TEXT = "text/plain; charset=utf-8";

  private final Classifier classifier;

  Endpoints(Classifier classifier) {
    this.classifier = classifier;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try {
      route(exchange);
    } catch (Refusal refusal) {
      answer(exchange, refusal.status(), TEXT, String.valueOf(refusal.getMessage()));
    } catch (IllegalArgumentException e) {
      // A model refuses a request so, in words that are meant for whoever sent it.
      answer(exchange, HTTP_BAD_REQUEST, TEXT, String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      LOG.log(System.Logger.Level.ERROR, "A request failed", e);
      answer(exchange, HTTP_INTERNAL_ERROR, TEXT, "The server failed; its log says why.");
    } finally {
      exchange.close();
    }
  }

  private void route(HttpExchange exchange) throws IOException, Refusal {
    switch (String.valueOf(exchange.getRequestURI().getPath())) {
      case "/classify" -> answer(exchange, HTTP_OK, JSON, classify(exchange));
      case "/predict" -> answer(exchange, HTTP_OK, JSON, predict(exchange));
      case "/signature" -> {
        require(exchange, "GET");
        answer(exchange, HTTP_OK, TEXT, classifier.signature().toString());
      }
      case "/memory" -> {
        require(exchange, "GET");
        answer(exchange, HTTP_OK, JSON, Memory.now().json());
      }
      default ->
          throw new Refusal(
              HTTP_NOT_FOUND,
              "POST an image to /classify. There are also /predict, /signature and /memory.");
    }
  }

  private static void require(HttpExchange exchange, String method) throws Refusal {
    if (!exchange.getRequestMethod().equals(method)) {
      exchange.getResponseHeaders().set("Allow", method);
      throw new Refusal(HTTP_BAD_METHOD, "Use " + method + ".");
    }
  }

  private String classify(HttpExchange exchange) throws IOException, Refusal {
    require(exchange, "POST");
    byte[] image = Upload.image(exchange.getRequestBody());
    try {
      return json(classifier.classify(image));
    } catch (IOException e) {
      throw new Refusal(HTTP_BAD_REQUEST, "The image cannot be decoded: " + e.getMessage());
    }
  }

  private String predict(HttpExchange exchange) throws IOException, Refusal {
    require(exchange, "POST");
    byte[] array = Upload.array(exchange.getRequestBody());
    try {
      return Arrays.deepToString(classifier.predict(array));
    } catch (IOException e) {
      throw new Refusal(HTTP_BAD_REQUEST, "The array cannot be read: " + e.getMessage());
    }
  }

  private static String json(List<Guess> guesses) {
    return guesses.stream()
        .map(g -> "{\"digit\": " + g.digit() + ", \"probability\": " + g.probability() + "}")
        .collect(joining(", ", "[", "]"));
  }

  private static void answer(HttpExchange exchange, int status, String type, String text)
      throws IOException {
    // A client that is still sending would get a reset, and never see the answer.
    exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
    exchange.getResponseHeaders().set("Content-Type", type);
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
      return;
    }
    byte[] body = (text + "\n").getBytes(UTF_8);
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }
}
