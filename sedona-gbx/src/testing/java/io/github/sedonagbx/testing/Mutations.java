package io.github.sedonagbx.testing;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.sun.management.ThreadMXBean;
import io.github.sedonagbx.error.GbxException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Feeds a parser damaged copies of sound input, the same ones on every run. For each it must return
 * or throw an error of ours, without hanging or allocating out of proportion. {@code
 * -Dgbx.fuzz=100} runs a hundred times the rounds.
 */
public final class Mutations {
  private static final int EFFORT = Integer.getInteger("gbx.fuzz", 1);
  private static final long MOST_BYTES_ALLOCATED = 64 << 20;
  private static final long MOST_CPU_NANOS = 5_000_000_000L;
  private static final Duration TAKEN_FOR_A_HANG = Duration.ofMinutes(2).multipliedBy(EFFORT);
  private static final int LONGEST_REPEAT = 20_000;

  /** Counts and lengths at their extremes, as varints and as words; then NaN and infinity. */
  private static final List<byte[]> AWKWARD_BYTES =
      Stream.of(
              "00",
              "01",
              "7f",
              "80",
              "ff",
              "ffffffff07",
              "ffffffff0f",
              "ffffffffffffffff7f",
              "ffffffffffffffffff01",
              "00000000",
              "ffffff7f",
              "7fffffff",
              "ffffffff",
              "00000080",
              "ffffffffffffff7f",
              "000000000000f87f",
              "000000000000f07f",
              "ffffffffffffef7f")
          .map(HexFormat.of()::parseHex)
          .toList();

  private static final List<byte[]> AWKWARD_TEXT =
      Stream.of(
              " ",
              "\t",
              "\n",
              "\r\n",
              "\0",
              "\uFEFF",
              "(",
              ")",
              "[",
              "]",
              ",",
              ":",
              ";",
              "-",
              ".",
              "%",
              "%s",
              "'",
              "\"",
              "\\",
              "#",
              "0",
              "-1",
              "1e999",
              "1e-999",
              "NaN",
              "Infinity",
              "2147483648",
              "99999999999999999999",
              "İ",
              "ß",
              "٣",
              "🌍")
          .map(Mutations::utf8)
          .toList();

  /** Reads its input to the end. */
  @FunctionalInterface
  public interface Parser<T> {
    void parse(T input) throws Exception;
  }

  private Mutations() {}

  /** Returns how many of the damaged copies the parser refused. */
  public static int ofBytes(List<byte[]> samples, int rounds, Parser<byte[]> parser) {
    return run(samples, AWKWARD_BYTES, rounds, parser, HexFormat.of()::formatHex);
  }

  /** Returns how many of the damaged copies the parser refused. */
  public static int ofText(List<String> samples, int rounds, Parser<String> parser) {
    Function<byte[], String> text = bytes -> new String(bytes, StandardCharsets.UTF_8);
    return run(
        samples.stream().map(Mutations::utf8).toList(),
        AWKWARD_TEXT,
        rounds,
        bytes -> parser.parse(text.apply(bytes)),
        text);
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static int run(
      List<byte[]> samples,
      List<byte[]> awkward,
      int rounds,
      Parser<byte[]> parser,
      Function<byte[], String> shown) {
    AtomicReference<byte[]> current = new AtomicReference<>(new byte[0]);
    Supplier<String> input = () -> "The input was %.2000s".formatted(shown.apply(current.get()));
    return assertTimeoutPreemptively(
        TAKEN_FOR_A_HANG,
        () -> {
          // The samples must be sound, and parsing them loads classes before anything is measured.
          for (byte[] sample : samples) {
            parser.parse(sample.clone());
          }
          Random random = new Random(1);
          int refused = 0;
          for (int round = 0; round < rounds * EFFORT; round++) {
            byte[] bytes = samples.get(round % samples.size());
            do {
              bytes = mutate(bytes, samples, awkward, random);
            } while (random.nextBoolean());
            current.set(bytes);
            refused += refuses(parser, bytes.clone(), input) ? 1 : 0;
          }
          return refused;
        },
        input);
  }

  private static boolean refuses(Parser<byte[]> parser, byte[] bytes, Supplier<String> input) {
    ThreadMXBean meter = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocatedBefore = meter.getCurrentThreadAllocatedBytes();
    long nanosBefore = meter.getCurrentThreadCpuTime();
    boolean refused = false;
    try {
      parser.parse(bytes);
    } catch (GbxException e) {
      refused = true;
    } catch (Exception | StackOverflowError | OutOfMemoryError | AssertionError e) {
      throw new AssertionError(e + ". " + input.get(), e);
    }
    long allocated = meter.getCurrentThreadAllocatedBytes() - allocatedBefore;
    long nanos = meter.getCurrentThreadCpuTime() - nanosBefore;
    if (allocated > MOST_BYTES_ALLOCATED || nanos > MOST_CPU_NANOS) {
      throw new AssertionError(
          "It allocated %d bytes in %d ms. %s"
              .formatted(allocated, nanos / 1_000_000, input.get()));
    }
    return refused;
  }

  private static byte[] mutate(
      byte[] bytes, List<byte[]> samples, List<byte[]> awkward, Random random) {
    int at = random.nextInt(bytes.length + 1);
    byte[] token = awkward.get(random.nextInt(awkward.size()));
    byte[] excerpt = excerpt(samples.get(random.nextInt(samples.size())), random);
    int old = at < bytes.length ? bytes[at] : 0;
    return switch (random.nextInt(12)) {
      case 0, 1 -> splice(bytes, at, 1, new byte[] {(byte) (old ^ 1 << random.nextInt(8))});
      case 2, 3 -> splice(bytes, at, 1, new byte[] {(byte) (old + random.nextInt(9) - 4)});
      case 4, 5 -> splice(bytes, at, token.length, token);
      case 6 -> splice(bytes, at, random.nextInt(2), token);
      case 7 -> splice(bytes, at, 1 + random.nextInt(8), new byte[0]);
      case 8 -> Arrays.copyOf(bytes, at);
      case 9 -> splice(bytes, at, excerpt.length, excerpt);
      case 10 -> splice(bytes, at, 0, excerpt);
      default -> splice(bytes, at, 0, repeat(random.nextBoolean() ? token : excerpt, random));
    };
  }

  private static byte[] excerpt(byte[] sample, Random random) {
    int from = random.nextInt(sample.length + 1);
    return Arrays.copyOfRange(sample, from, Math.min(sample.length, from + 1 + random.nextInt(16)));
  }

  /** Long repeats nest brackets and collections deeply. */
  private static byte[] repeat(byte[] part, Random random) {
    byte[] all = new byte[Math.min(LONGEST_REPEAT, part.length << random.nextInt(15))];
    for (int i = 0; i < all.length; i++) {
      all[i] = part[i % part.length];
    }
    return all;
  }

  private static byte[] splice(byte[] bytes, int at, int removed, byte[] inserted) {
    int rest = Math.min(bytes.length, at + removed);
    return ByteBuffer.allocate(at + inserted.length + bytes.length - rest)
        .put(bytes, 0, at)
        .put(inserted)
        .put(bytes, rest, bytes.length - rest)
        .array();
  }
}
