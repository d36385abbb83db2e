package dev.typedmx.examples.serving;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves the classifier on the loopback interface. */
public final class Server implements AutoCloseable {
  private static final int DEFAULT_PORT = 8080;

  // This also bounds how many images are in memory at once.
  private static final int THREADS = 8;

  static {
    // The JDK's server takes its settings so. Without the first, each answer waits 40 ms for an
    // acknowledgement; without the second, a client that stalls keeps a thread for ever.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxReqTime", "60");
  }

  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
  private final HttpServer http;

  /** Starts serving; port 0 takes any free one. */
  Server(Classifier classifier, int port) throws IOException {
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    http.createContext("/", new Endpoints(classifier));
    http.setExecutor(threads);
    http.start();
  }

  /**
   * Serves until the process is ended.
   *
   * @param args the port, if not 8080
   * @throws IOException if the model cannot be read
   */
  public static void main(String[] args) throws IOException {
    String port = args.length == 0 ? String.valueOf(DEFAULT_PORT) : String.join(" ", args);
    if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 0xFFFF) {
      System.err.println("The only argument is a port, from 0 (any free one) to 65535.");
      System.exit(2);
    }
    try {
      Classifier classifier = new Classifier();
      Server server = new Server(classifier, Integer.parseInt(port));
      System.out.println(classifier.signature());
      System.out.println("POST a PNG or a JPEG to " + server.uri());
    } catch (BindException e) {
      System.err.println("Port " + port + ": " + e.getMessage() + ". Give another as an argument.");
      System.exit(1);
    }
  }

  URI uri() {
    return URI.create("http://localhost:" + http.getAddress().getPort() + "/classify");
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdown();
  }
}
