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
import java.util.List;

/** Answers a POST of an image with the top five, as JSON, and all else with what is wrong. */
final class ClassifyHandler implements HttpHandler {
  static final String PATH = "/classify";

  private static final System.Logger LOG = System.getLogger(ClassifyHandler.class.getName());
  private static final String TEXT = "text/plain; charset=utf-8";

  private final Classifier classifier;

  ClassifyHandler(Classifier classifier) {
    this.classifier = classifier;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try {
      answer(exchange, HTTP_OK, "application/json", json(classify(exchange)));
    } catch (Refusal refusal) {
      answer(exchange, refusal.status(), TEXT, String.valueOf(refusal.getMessage()));
    } catch (RuntimeException e) {
      LOG.log(System.Logger.Level.ERROR, "A request failed", e);
      answer(exchange, HTTP_INTERNAL_ERROR, TEXT, "The server failed; its log says why.");
    } finally {
      exchange.close();
    }
  }

  private List<Guess> classify(HttpExchange exchange) throws IOException, Refusal {
    if (!PATH.equals(exchange.getRequestURI().getPath())) {
      throw new Refusal(HTTP_NOT_FOUND, "POST an image to " + PATH + ".");
    }
    if (!exchange.getRequestMethod().equals("POST")) {
      exchange.getResponseHeaders().set("Allow", "POST");
      throw new Refusal(HTTP_BAD_METHOD, "Use POST, with an image as the body.");
    }
    byte[] image = Upload.read(exchange.getRequestBody());
    try {
      return classifier.classify(image);
    } catch (IOException e) {
      throw new Refusal(HTTP_BAD_REQUEST, "The image cannot be decoded: " + e.getMessage());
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
