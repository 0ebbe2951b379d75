package io.github.sedonagbx.bytes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZlibTest {
  private static final byte[] PLAIN = "heights ".repeat(500).getBytes(StandardCharsets.US_ASCII);

  @Test
  void theJdkReadsWhatWeWrite() throws IOException {
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(Zlib.compress(PLAIN)))) {
      assertThat(in.readAllBytes()).isEqualTo(PLAIN);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3000, 4000, 5000})
  void aStreamMayBeLongerOrShorterThanItsBlock(int room) throws IOException {
    try (InputStream in = new DeflaterInputStream(new ByteArrayInputStream(PLAIN))) {
      byte[] block = new byte[room];
      assertThat(Zlib.decompress(in.readAllBytes(), block)).isEqualTo(Math.min(room, 4000));
      assertThat(block).isEqualTo(Arrays.copyOf(PLAIN, room));
    }
  }

  @Test
  void damageIsReported() {
    assertThatThrownBy(() -> Zlib.decompress(PLAIN, new byte[9])).isInstanceOf(IOException.class);
  }
}
