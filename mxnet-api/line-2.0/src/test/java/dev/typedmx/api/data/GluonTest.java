package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import dev.typedmx.api.OnlyOn;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("python")
@OnlyOn(line = "2.0", because = "1.9.1 has no datasets() or batchify()")
final class GluonTest extends DatasetFixture {
  @TempDir Path folder;

  @Test
  void aJpegPipelineGivesTheBatchesThatGluonDoes() throws Exception {
    List<byte[]> photos = new ArrayList<>();
    for (int i = 0; i < 7; i++) {
      photos.add(Pictures.encode(Pictures.ramp(60 + 31 * i, 200 - 17 * i, 35 * i), "jpg"));
    }
    Path rec = Pictures.pack(folder.resolve("photos.rec"), photos);
    Path idx = Files.move(Pictures.idx(rec), folder.resolve("photos.idx"));
    Dataset<Pair> images =
        mx.datasets().imageRecordFile(rec, idx).build().mapFirst(GluonTest::prepare);
    Path out = folder.resolve("batches");
    List<String> shapes = gluon(rec, out);
    FloatBuffer expected =
        ByteBuffer.wrap(Files.readAllBytes(out)).order(ByteOrder.nativeOrder()).asFloatBuffer();

    List<String> seen = new ArrayList<>();
    for (Pair batch :
        mx.loader(images, Batchify.group(stack, stack)).batchSize(3).workers(2).build()) {
      for (NDArray array : batch.arrays()) {
        float[] values = new float[(int) array.shape().size()];
        expected.get(values);
        assertThat(array.toFloatArray()).isEqualTo(values);
        seen.add(array.shape().toString());
      }
    }
    assertThat(seen).hasSize(6);
    assertThat(seen).isEqualTo(shapes);
  }

  private static NDArray prepare(MX m, NDArray image) {
    NDArray tensor = m.npx().image().toTensor(m.npx().image().resize(image, o -> o.size(48, 32)));
    return m.npx()
        .image()
        .normalize(tensor, o -> o.mean(0.485, 0.456, 0.406).std(0.229, 0.224, 0.225));
  }

  private List<String> gluon(Path rec, Path out) throws IOException, InterruptedException {
    Path shapes = folder.resolve("shapes");
    Path errors = folder.resolve("errors");
    int status =
        new ProcessBuilder(
                System.getProperty("typedmx.python", "python3"),
                "src/test/python/gluon_batches.py",
                rec.toString(),
                out.toString())
            .redirectOutput(shapes.toFile())
            .redirectError(errors.toFile())
            .start()
            .waitFor();
    assertWithMessage(Files.readString(errors)).that(status).isEqualTo(0);
    return Files.readAllLines(shapes);
  }
}
