package io.github.sedonagbx.bytes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * A radix sort of unsigned 64-bit keys, several times faster than the JDK's. Ties keep their order.
 */
public final class KeySort {
  private static final int DIGIT_BITS = 11;
  private static final int LEAST_WORTH_KEYS = 512;
  private static final int DIGITS = 1 << DIGIT_BITS;

  /** Keys from a position on, and the places that move with them, if any. */
  private record Side(long[] keys, int from, int[] places) {}

  /** Takes the items that share a key. */
  public interface Group<T> {
    void accept(long key, List<T> items);
  }

  private KeySort() {}

  /** Returns the places of the keys in rising order. */
  public static int[] order(long[] keys) {
    int[] places = new int[keys.length];
    Arrays.setAll(places, place -> place);
    return sort(new Side(keys.clone(), 0, places), keys.length, 0).places;
  }

  /** Gives each key, in rising order, with the items that have it. A group may be reordered. */
  public static <T> void forEachGroup(List<T> items, ToLongFunction<T> key, Group<T> group) {
    long[] keys = items.stream().mapToLong(key).toArray();
    int[] order = order(keys);
    List<T> sorted = new ArrayList<>(order.length);
    for (int place : order) {
      sorted.add(items.get(place));
    }
    for (int first = 0, end = 1; end <= order.length; end++) {
      if (end == order.length || keys[order[end]] != keys[order[first]]) {
        group.accept(keys[order[first]], sorted.subList(first, end));
        first = end;
      }
    }
  }

  /** Sorts in a given order, of which the key is a cheap first part. */
  public static <T> void sort(List<T> items, ToLongFunction<T> key, Comparator<T> order) {
    if (items.size() < LEAST_WORTH_KEYS) {
      items.sort(order);
      return;
    }
    List<T> unsorted = new ArrayList<>(items);
    items.clear();
    forEachGroup(
        unsorted,
        key,
        (shared, group) -> {
          group.sort(order);
          items.addAll(group);
        });
  }

  /** Sorts a stretch of keys by their bits from {@code lowestBit} up. */
  public static void sort(long[] keys, int from, int to, int lowestBit) {
    Side sorted = sort(new Side(keys, from, new int[0]), to - from, lowestBit);
    System.arraycopy(sorted.keys, sorted.from, keys, from, to - from);
  }

  private static Side sort(Side side, int count, int lowestBit) {
    long[] keys = side.keys;
    long varying = 0;
    boolean rising = true;
    for (int i = side.from + 1; i < side.from + count; i++) {
      varying |= keys[i] ^ keys[i - 1];
      rising &= Long.compareUnsigned(keys[i - 1], keys[i]) <= 0;
    }
    if (rising) {
      return side;
    }
    Side[] sides = {side, new Side(new long[count], 0, new int[side.places.length])};
    int turn = 0;
    for (int shift = Long.numberOfTrailingZeros(varying & -1L << lowestBit);
        shift < Long.SIZE;
        shift += DIGIT_BITS) {
      if ((varying >>> shift) % DIGITS != 0) {
        sortByDigit(sides[turn], sides[1 - turn], count, shift);
        turn = 1 - turn;
      }
    }
    return sides[turn];
  }

  private static void sortByDigit(Side source, Side target, int count, int shift) {
    int[] next = new int[DIGITS + 1];
    next[0] = target.from;
    for (int i = source.from; i < source.from + count; i++) {
      next[((int) (source.keys[i] >>> shift) & DIGITS - 1) + 1]++;
    }
    for (int digit = 1; digit < DIGITS; digit++) {
      next[digit] += next[digit - 1];
    }
    for (int i = source.from; i < source.from + count; i++) {
      int to = next[(int) (source.keys[i] >>> shift) & DIGITS - 1]++;
      target.keys[to] = source.keys[i];
      if (source.places.length > 0) {
        target.places[to] = source.places[i];
      }
    }
  }
}
