package io.github.sedonagbx.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeySortTest {
  private final SplittableRandom random = new SplittableRandom(3);

  /** Keys that differ only in some of their bits, so that digits are skipped and keys repeat. */
  private long[] keys() {
    long varying = random.longs(2).reduce(-1L << random.nextInt(64), (a, b) -> a & b);
    return random.longs(random.nextInt(400)).map(key -> key & varying).toArray();
  }

  @Test
  void placesAreInTheOrderOfAStableSort() {
    for (int trial = 0; trial < 300; trial++) {
      long[] keys = keys();
      assertThat(KeySort.order(keys))
          .containsExactly(
              IntStream.range(0, keys.length)
                  .boxed()
                  .sorted((a, b) -> Long.compareUnsigned(keys[a], keys[b]))
                  .mapToInt(place -> place)
                  .toArray());
    }
  }

  @Test
  void itemsAreInTheOrderThatTheirKeysBegin() {
    for (int size : new int[] {0, 1, 511, 512, 5000}) {
      List<Long> items = new ArrayList<>(random.longs(size, 0, 9000).boxed().toList());
      List<Long> expected = items.stream().sorted().toList();
      KeySort.sort(items, item -> item / 10, Long::compare);
      assertThat(items).isEqualTo(expected);
    }
  }

  @Test
  void aStretchIsSortedByItsHighBitsAlone() {
    for (int trial = 0; trial < 300; trial++) {
      long[] keys = keys();
      int from = random.nextInt(keys.length + 1);
      int to = random.nextInt(from, keys.length + 1);
      int lowestBit = random.nextInt(64);
      Long[] expected = Arrays.stream(keys).boxed().toArray(Long[]::new);
      Arrays.sort(
          expected, from, to, (a, b) -> Long.compareUnsigned(a >>> lowestBit, b >>> lowestBit));
      KeySort.sort(keys, from, to, lowestBit);
      assertThat(keys).containsExactly(expected);
    }
  }
}
