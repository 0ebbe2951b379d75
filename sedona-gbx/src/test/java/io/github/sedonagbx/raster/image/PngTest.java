package io.github.sedonagbx.raster.image;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.SplittableRandom;
import javax.imageio.ImageIO;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PngTest {
  @ParameterizedTest
  @CsvSource({"1, 1", "1, 9", "9, 1", "37, 21", "256, 256"})
  void theJdkReadsBackEveryPixel(int width, int height) throws IOException {
    int[] argb = new SplittableRandom(width).ints((long) width * height).toArray();
    byte[] png = ImageFormat.PNG.encode(new Picture(width, height, argb));
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
    assertThat(image.getRGB(0, 0, width, height, null, 0, width)).isEqualTo(argb);
  }
}
