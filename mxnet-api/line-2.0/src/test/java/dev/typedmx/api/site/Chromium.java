package dev.typedmx.api.site;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;

/** One tab of the installed Chromium, headless, driven over its DevTools socket on loopback. */
final class Chromium {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** What the console showed as an error, and what was thrown. */
  final List<String> errors = new ArrayList<>();

  /** The address of everything that a page asked for. */
  final List<String> requests = new ArrayList<>();

  private final BlockingQueue<JsonObject> inbox = new LinkedBlockingQueue<>();
  private final Process process;
  private WebSocket socket;
  private String session;
  private int lastId;

  Chromium(Path profile) throws Exception {
    List<String> command = new ArrayList<>(List.of(executable(), "--user-data-dir=" + profile));
    command.addAll(
        List.of(
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-breakpad",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--remote-debugging-port=0",
            "--window-size=1200,900"));
    if (Files.getAttribute(profile, "unix:uid").equals(0)) {
      command.add("--no-sandbox"); // It will not start as root otherwise.
    }
    command.add("about:blank");
    Path log = profile.resolve("chromium.log");
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("TMPDIR", profile.toString());
    process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      connect(profile.resolve("DevToolsActivePort"));
    } catch (Exception | AssertionError e) {
      quit();
      throw new AssertionError("Chromium did not start: " + Files.readString(log), e);
    }
  }

  private static String executable() throws IOException {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(dir -> Stream.of(Path.of(dir, "chromium"), Path.of(dir, "chromium-browser")))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new IOException("The profile \"browser\" needs chromium on PATH."))
        .toString();
  }

  private void connect(Path portFile) throws Exception {
    await(
        "its port",
        () ->
            !process.isAlive()
                || (Files.exists(portFile) && Files.readAllLines(portFile).size() == 2));
    URI address = URI.create("ws://127.0.0.1:" + String.join("", Files.readAllLines(portFile)));
    WebSocket.Listener listener =
        new WebSocket.Listener() {
          private final StringBuilder message = new StringBuilder();

          @Override
          public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            message.append(part);
            if (last) {
              inbox.add(JsonParser.parseString(message.toString()).getAsJsonObject());
              message.setLength(0);
            }
            from.request(1);
            return null;
          }
        };
    HttpClient client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    socket = client.newWebSocketBuilder().buildAsync(address, listener).get();
    JsonElement tab = send("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
    session =
        send("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .get("sessionId")
            .getAsString();
    for (String domain : List.of("Runtime", "Log", "Network")) {
      send(domain + ".enable", Map.of());
    }
  }

  void open(String url) throws Exception {
    evaluate("window.left = true");
    send("Page.navigate", Map.of("url", url));
    waitUntil("!window.left && document.readyState === 'complete'");
  }

  /** Types at the focus, as a keyboard would. */
  void type(String text) throws Exception {
    for (String key : text.split("", -1)) {
      send("Input.dispatchKeyEvent", Map.of("type", "keyDown", "key", key, "text", key));
      send("Input.dispatchKeyEvent", Map.of("type", "keyUp", "key", key));
    }
  }

  /** The value of a JavaScript expression, as a string. */
  String evaluate(String expression) throws Exception {
    JsonObject reply = send("Runtime.evaluate", Map.of("expression", "String(" + expression + ")"));
    if (reply.has("exceptionDetails")) {
      throw new AssertionError(expression + " threw " + reply.get("exceptionDetails"));
    }
    return reply.getAsJsonObject("result").get("value").getAsString();
  }

  void waitUntil(String condition) throws Exception {
    await(condition, () -> holds(condition));
  }

  private boolean holds(String condition) throws Exception {
    try {
      return evaluate("!!(" + condition + ")").equals("true");
    } catch (AssertionError e) {
      if (String.valueOf(e.getMessage()).contains("target navigated")) {
        return false; // The page was being replaced: ask the next one.
      }
      throw e;
    }
  }

  private void await(String what, Callable<Boolean> done) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!done.call()) {
      if (Instant.now().isAfter(deadline)) {
        throw new AssertionError("Gave up waiting for " + what + "; errors: " + errors);
      }
      Thread.sleep(50);
    }
  }

  /** Runs a DevTools command, and notes the events that come before its reply. */
  JsonObject send(String method, Map<String, ?> params) throws Exception {
    JsonObject command = new JsonObject();
    command.addProperty("id", ++lastId);
    command.addProperty("method", method);
    command.add("params", new Gson().toJsonTree(params));
    if (session != null) {
      command.addProperty("sessionId", session);
    }
    socket.sendText(command.toString(), true).get();
    while (true) {
      JsonObject message = inbox.poll(PATIENCE.toSeconds(), SECONDS);
      if (message == null || message.has("error")) {
        throw new AssertionError(method + " failed: " + message);
      } else if (message.has("id")) {
        return message.getAsJsonObject("result");
      }
      note(message.get("method").getAsString(), message.getAsJsonObject("params"));
    }
  }

  private void note(String event, JsonObject params) {
    boolean error =
        switch (event) {
          case "Runtime.exceptionThrown" -> true;
          case "Runtime.consoleAPICalled" -> params.get("type").getAsString().equals("error");
          case "Log.entryAdded" ->
              params.getAsJsonObject("entry").get("level").getAsString().equals("error");
          default -> false;
        };
    if (error) {
      errors.add(params.toString());
    } else if (event.equals("Network.requestWillBeSent")) {
      requests.add(params.getAsJsonObject("request").get("url").getAsString());
    }
  }

  /** Ends it and its children, so that the profile can be deleted. */
  void quit() throws InterruptedException {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly().waitFor();
    children.forEach(ProcessHandle::destroyForcibly);
  }
}
