package io.github.sedonagbx.io;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/** The ASCII of {@link LocalDate#toString} and {@link Instant#toString}, several times as fast. */
final class IsoTimes {
  private static final long MICROS_IN_A_DAY = 86_400_000_000L;

  private IsoTimes() {}

  static byte[] date(int epochDay) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    return hasFourDigits(date) ? put(date, new byte[10]) : ascii(date);
  }

  static byte[] instant(long epochMicros) {
    LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(epochMicros, MICROS_IN_A_DAY));
    if (!hasFourDigits(date)) {
      return ascii(Instant.EPOCH.plus(epochMicros, ChronoUnit.MICROS));
    }
    long microsOfDay = Math.floorMod(epochMicros, MICROS_IN_A_DAY);
    int second = (int) (microsOfDay / 1_000_000);
    int micros = (int) (microsOfDay % 1_000_000);
    int decimals = micros == 0 ? 0 : micros % 1000 == 0 ? 3 : 6;
    byte[] text = put(date, new byte[decimals == 0 ? 20 : 21 + decimals]);
    put('T', second / 3600, 2, text, 10);
    put(':', second / 60 % 60, 2, text, 13);
    put(':', second % 60, 2, text, 16);
    put('.', decimals == 3 ? micros / 1000 : micros, decimals, text, 19);
    text[text.length - 1] = 'Z';
    return text;
  }

  private static boolean hasFourDigits(LocalDate date) {
    return date.getYear() >= 0 && date.getYear() <= 9999;
  }

  private static byte[] ascii(Object value) {
    return value.toString().getBytes(StandardCharsets.US_ASCII);
  }

  private static byte[] put(LocalDate date, byte[] text) {
    put((char) ('0' + date.getYear() / 1000), date.getYear(), 3, text, 0);
    put('-', date.getMonthValue(), 2, text, 4);
    put('-', date.getDayOfMonth(), 2, text, 7);
    return text;
  }

  /** Puts a character, then a number's last digits. */
  private static void put(char first, int number, int digits, byte[] text, int at) {
    text[at] = (byte) first;
    for (int i = digits, left = number; i > 0; i--, left /= 10) {
      text[at + i] = (byte) ('0' + left % 10);
    }
  }
}
