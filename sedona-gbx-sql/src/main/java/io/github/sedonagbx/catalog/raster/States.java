package io.github.sedonagbx.catalog.raster;

import io.github.sedonagbx.catalyst.Frozen;
import io.github.sedonagbx.catalyst.StateInput;
import io.github.sedonagbx.catalyst.StateOutput;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Samples;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Keeps an aggregate's constant parameters, and single bands, in its state. */
final class States {
  private States() {}

  static void writeObject(StateOutput out, @Nullable Serializable value) throws IOException {
    out.writeBlob(value == null ? new byte[0] : Frozen.of(value));
  }

  static <T> @Nullable T readObject(StateInput in, Class<T> type) throws IOException {
    byte[] bytes = in.readBlob();
    return bytes.length == 0 ? null : Frozen.thaw(bytes, type);
  }

  static void writeBand(StateOutput out, Band band) throws IOException {
    out.writeByte(band.type().ordinal());
    out.writeDouble(band.noData());
    ByteBuffer bytes =
        ByteBuffer.allocate(band.length() * band.type().bytes()).order(ByteOrder.LITTLE_ENDIAN);
    Samples.toBytes(band.samples(), 0, band.length(), bytes);
    out.writeBlob(bytes.array());
  }

  static Band readBand(StateInput in) throws IOException {
    PixelType type = PixelType.values()[in.readByte()];
    double noData = in.readDouble();
    ByteBuffer bytes = ByteBuffer.wrap(in.readBlob()).order(ByteOrder.LITTLE_ENDIAN);
    Band band = Band.allocate(type, bytes.capacity() / type.bytes(), noData);
    Samples.fromBytes(bytes, band.samples(), 0, band.length());
    return band;
  }
}
