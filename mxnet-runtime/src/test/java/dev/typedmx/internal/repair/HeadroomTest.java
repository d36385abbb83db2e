package dev.typedmx.internal.repair;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeadroomTest {
  @TempDir Path root;

  @Test
  void withNothingKnownThereIsNoLimit() {
    assertThat(new Headroom(root).bytes()).isGreaterThan(1L << 60);
  }

  @Test
  void theMachineOffersItsAvailableMemoryAndSwap() throws IOException {
    write("proc/meminfo", "MemFree:  1 kB\nMemAvailable:  10 kB\nSwapFree:  5 kB\n");
    write("proc/self/cgroup", "4:memory:/\n0::/\n");
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    write("sys/fs/cgroup/memory.max", "max\n");

    assertThat(new Headroom(root).bytes()).isEqualTo(15 * 1024);
  }

  @Test
  void theTightestGroupCountsAndItsCachedFilesAreFree() throws IOException {
    write("proc/meminfo", "MemAvailable:  1000 kB\n");
    write("proc/self/cgroup", "0::/pod/app\n");
    write("sys/fs/cgroup/pod/app/memory.max", "9000\n");
    write("sys/fs/cgroup/pod/memory.max", "5000\n");
    write("sys/fs/cgroup/pod/memory.current", "4000\n");
    write("sys/fs/cgroup/pod/memory.stat", "anon 3000\ninactive_file 700\nactive_file 300\n");

    assertThat(new Headroom(root).bytes()).isEqualTo(2000);
  }

  @Test
  void aContainerOnTheFirstVersionFindsItsGroupAtTheTop() throws IOException {
    write("proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/abc\n");
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n");
    write("sys/fs/cgroup/memory/memory.usage_in_bytes", "4000\n");
    write("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 500\n");

    assertThat(new Headroom(root).bytes()).isEqualTo(1500);
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), text);
  }
}
