package dev.typedmx.internal.load;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class CoresTest {
  @TempDir Path root;

  @Test
  void hyperThreadsOfOneCoreCountOnce() throws IOException {
    machine("0-3", "0,2", "1,3", "0,2", "1,3");
    assertThat(Cores.read(root, 4)).isEqualTo(new Cores(2, 2));
  }

  @Test
  void withoutHyperThreadsEachProcessorIsACore() throws IOException {
    machine("0-63", "0", "1", "2", "3");
    assertThat(Cores.read(root, 4)).isEqualTo(new Cores(2, 4));
  }

  @Test
  void onlyAllowedProcessorsCount() throws IOException {
    machine("0,2-3", "0,2", "1,3", "0,2", "1,3");
    assertThat(Cores.read(root, 3)).isEqualTo(new Cores(1, 2));
  }

  @Test
  void aContainersLimitHolds() throws IOException {
    machine("0-5", "0", "1", "2", "3", "4", "5");
    assertThat(Cores.read(root, 2)).isEqualTo(new Cores(3, 2));
  }

  @Test
  void whereLinuxDoesNotTellNothingChanges() throws IOException {
    assertThat(Cores.read(root, 8)).isEqualTo(new Cores(1, 1));
    machine("0-7");
    assertThat(Cores.read(root, 8)).isEqualTo(new Cores(1, 1));
    machine("unknown", "0", "1");
    assertThat(Cores.read(root, 8)).isEqualTo(new Cores(1, 1));
  }

  private void machine(String allowed, String... siblings) throws IOException {
    write("proc/self/status", "Name:\tjava\nCpus_allowed_list:\t" + allowed);
    for (int cpu = 0; cpu < siblings.length; cpu++) {
      write("sys/devices/system/cpu/cpu" + cpu + "/topology/thread_siblings_list", siblings[cpu]);
    }
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text + "\n");
  }
}
