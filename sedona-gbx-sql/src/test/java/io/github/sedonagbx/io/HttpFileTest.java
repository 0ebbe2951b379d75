package io.github.sedonagbx.io;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.catalyst.Interop;
import io.github.sedonagbx.testing.RangeServer;
import io.github.sedonagbx.testing.Sql;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpFileTest {
  private static final int LENGTH = 12_347;

  @TempDir Path folder;

  private static List<File> copies() {
    List<File> files = Interop.list(SparkEnv.get().blockManager().diskBlockManager().getAllFiles());
    return files.stream().filter(file -> file.length() == LENGTH).toList();
  }

  private static byte lastByte(InputFile file) throws IOException {
    byte[] found = new byte[1];
    new HttpFile(file).readFully(LENGTH - 1, found, 0, 1);
    return found[0];
  }

  @Test
  void aServerThatIgnoresRangesLeavesOneCopyOfAFileHoweverOftenItIsRead() throws IOException {
    Sql.spark();
    try (RangeServer server = new RangeServer(folder)) {
      server.faults = request -> RangeServer.Fault.WHOLE_BODY;
      byte[] content = new byte[LENGTH];
      for (byte run = 1; run <= 3; run++) {
        content[LENGTH - 1] = run;
        Files.write(folder.resolve("data"), content);
        assertThat(lastByte(HttpFile.find(server.url("data")))).isEqualTo(run);
        assertThat(copies()).hasSize(1);
      }
      assertThat(server.requests).hasValue(3);

      InputFile file = HttpFile.find(server.url("data"));
      Files.delete(copies().get(0).toPath());
      assertThat(lastByte(file)).isEqualTo((byte) 3);
    }
  }
}
