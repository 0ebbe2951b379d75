package io.github.sedonagbx.bytes;

import io.github.sedonagbx.error.BadArgumentException;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing array of bytes, with protobuf's encodings. Made to be cleared and refilled. */
public final class ByteWriter implements Serializable {
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int MAX_SIZE = Integer.MAX_VALUE - 16;

  private byte[] bytes = new byte[64];
  private int size;

  public ByteWriter clear() {
    size = 0;
    return this;
  }

  public int size() {
    return size;
  }

  /** Returns the live array. It is good until the next write. */
  public byte[] array() {
    return bytes;
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      grow(more);
    }
  }

  private void grow(int more) {
    long needed = (long) size + more;
    if (needed > MAX_SIZE) {
      throw new BadArgumentException("one value would pass 2 GiB, which Java cannot hold.");
    }
    bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_SIZE, Math.max(needed, 2L * bytes.length)));
  }

  public ByteWriter oneByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
    return this;
  }

  /** Writes a number as unsigned, seven bits to a byte. */
  public ByteWriter varint(long value) {
    reserve(10);
    byte[] target = bytes;
    int at = size;
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      target[at++] = (byte) (rest | 0x80);
    }
    target[at] = (byte) rest;
    size = at + 1;
    return this;
  }

  public ByteWriter zigzag(long value) {
    return varint(value << 1 ^ value >> 63);
  }

  /** Writes x, y pairs as zigzag steps, each from the pair before it in the array. */
  public ByteWriter steps(int[] xy, int from, int to) {
    reserve(5 * (to - from) + 8);
    byte[] target = bytes;
    int at = size;
    for (int i = from; i < to; i++) {
      int step = xy[i] - xy[i - 2];
      int value = step << 1 ^ step >> 31;
      for (; value >>> 14 != 0; value >>>= 7) {
        target[at++] = (byte) (value | 0x80);
      }
      // One byte or two, without a branch: which it is cannot be predicted.
      int two = (127 - value) >>> 31;
      target[at] = (byte) (value | two << 7);
      target[at + 1] = (byte) (value >>> 7);
      at += 1 + two;
    }
    size = at;
    return this;
  }

  /** Writes eight bytes, least significant first. */
  public ByteWriter fixed64(long value) {
    reserve(8);
    LONGS.set(bytes, size, value);
    size += 8;
    return this;
  }

  public ByteWriter fixed32(int value) {
    fixed64(value);
    size -= 4;
    return this;
  }

  public ByteWriter raw(byte[] source, int from, int length) {
    reserve(length);
    System.arraycopy(source, from, bytes, size, length);
    size += length;
    return this;
  }

  public ByteWriter raw(ByteWriter source) {
    return raw(source.bytes, 0, source.size);
  }

  /** Writes the length of another writer's bytes, then the bytes. */
  public ByteWriter delimited(ByteWriter source) {
    return varint(source.size).raw(source);
  }

  public ByteWriter delimited(byte[] source) {
    return varint(source.length).raw(source, 0, source.length);
  }

  public static int varintSize(long value) {
    return (70 - Long.numberOfLeadingZeros(value | 1)) / 7;
  }
}
