package dev.typedmx.examples;

/** A bar that grows along one line, and so also reads well in a log. */
final class ProgressBar {
  private static final int WIDTH = 30;

  private final long total;
  private long done;

  ProgressBar(String label, long total) {
    this.total = total;
    System.out.print(label + " [");
  }

  void advance() {
    long drawn = done * WIDTH / total;
    done++;
    System.out.print("#".repeat((int) (done * WIDTH / total - drawn)));
    System.out.flush();
  }

  void finish(String note) {
    System.out.println("] " + note);
  }
}
