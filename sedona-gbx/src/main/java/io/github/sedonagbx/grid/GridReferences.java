package io.github.sedonagbx.grid;

import io.github.sedonagbx.error.BadDataException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Grid references as text: letters, eastings, northings and a quadrant. */
public final class GridReferences {
  /** The most characters in a reference. */
  public static final int LONGEST = 12;

  /** A 5 by 5 block of squares, row by row from the north-west. */
  private static final String LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

  private static final String QUADRANTS = "SWNWNESE";

  private static final int LAST_COLUMN = 7;
  private static final int LAST_ROW = 13;

  // Britain's origin is the south-west corner of S, in the block of 500 km squares.
  private static final int ORIGIN_COLUMN = 2;
  private static final int ORIGIN_ROW = 1;

  // Formatting is the cost of a text id, so it writes two characters at a time, from tables.
  private static final VarHandle TWO_BYTES =
      MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.BIG_ENDIAN);
  private static final char[] DIGIT_PAIRS = new char[100];

  /** By the four digits of a 100 km square. */
  private static final char[] LETTER_PAIRS = new char[800];

  static {
    for (int pair = 0; pair < DIGIT_PAIRS.length; pair++) {
      DIGIT_PAIRS[pair] = (char) (('0' + pair / 10) << 8 | ('0' + pair % 10));
    }
    for (int column = 0; column <= LAST_COLUMN; column++) {
      for (int row = 0; row <= LAST_ROW; row++) {
        LETTER_PAIRS[100 * column + row] =
            (char)
                (letter(column / 5 + ORIGIN_COLUMN, row / 5 + ORIGIN_ROW) << 8
                    | letter(column % 5, row % 5));
      }
    }
  }

  private GridReferences() {}

  /**
   * Writes the reference of a well-formed id in ASCII, and returns its length. Its digits are the
   * id's own.
   *
   * @param text of {@link #LONGEST} bytes: an array of a fixed size is the quicker to allocate
   */
  public static int write(NationalGrid grid, long id, byte[] text) {
    if (id < 100_000) {
      Level level = grid.level(-1);
      text[0] = letter((int) level.column(id) + ORIGIN_COLUMN, (int) level.row(id) + ORIGIN_ROW);
      return 1;
    }
    long rest = id / 10;
    int quadrant = (int) (id - 10 * rest);
    // Each further pair of digits adds six or seven bits, and ids start with 1 or 2, so the bits
    // tell.
    int pairs = (Long.SIZE - Long.numberOfLeadingZeros(id) - 14) * 39 >> 8;
    int at = letterCount(grid) + 2 * pairs;
    int length = quadrant == 0 ? at : at + 2;
    if (quadrant != 0) {
      text[at] = (byte) QUADRANTS.charAt(2 * quadrant - 2);
      text[at + 1] = (byte) QUADRANTS.charAt(2 * quadrant - 1);
    }
    while (at > 2) {
      long higher = rest / 100;
      at -= 2;
      TWO_BYTES.set(text, at, DIGIT_PAIRS[(int) (rest - 100 * higher)]);
      rest = higher;
    }
    if (grid == NationalGrid.BRITISH) {
      TWO_BYTES.set(text, 0, LETTER_PAIRS[(int) rest - 10_000]);
    } else {
      text[0] = (byte) LETTER_PAIRS[(int) rest - 20_000];
    }
    return length;
  }

  private static int letterCount(NationalGrid grid) {
    return grid == NationalGrid.BRITISH ? 2 : 1;
  }

  private static byte letter(int column, int row) {
    return (byte) LETTERS.charAt(5 * (4 - row) + column);
  }

  static long parse(NationalGrid grid, CharSequence reference) {
    String text = compact(reference);
    int letters = Math.min(letterCount(grid), text.length());
    int column = 0;
    int row = 0;
    for (int i = 0; i < letters; i++) {
      int place = LETTERS.indexOf(text.charAt(i));
      boolean outer = i == 0 && grid == NationalGrid.BRITISH;
      column = 5 * column + place % 5 - (outer ? ORIGIN_COLUMN : 0);
      row = 5 * row + 4 - place / 5 - (outer ? ORIGIN_ROW : 0);
      if (place < 0
          || column < 0
          || row < 0
          || (outer && (column > 1 || row > 2))
          || column > LAST_COLUMN
          || row > LAST_ROW) {
        throw malformed(grid, reference, "it does not start with the letters of a square");
      }
    }
    if (letters == 0) {
      throw malformed(grid, reference, "it is empty");
    } else if (letters < letterCount(grid)) {
      return grid.level(-1).id(column, row);
    }
    long id = (grid.leadingDigit() * 100L + column) * 100 + row;
    int end = letters;
    for (; end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9'; end++) {
      id = 10 * id + text.charAt(end) - '0';
    }
    int digits = end - letters;
    if (digits % 2 != 0 || digits > 10 || hasUnevenGroups(reference)) {
      throw malformed(
          grid, reference, "easting and northing need the same number of digits, up to 5");
    }
    int suffix = end == text.length() ? -2 : QUADRANTS.indexOf(text.substring(end));
    if (end < text.length() && (text.length() != end + 2 || suffix % 2 != 0 || digits == 10)) {
      throw malformed(grid, reference, "only SW, NW, NE or SE may follow, and not at 1 m");
    }
    return 10 * id + suffix / 2 + 1;
  }

  /** Returns the text in upper case, without spaces of any kind. */
  private static String compact(CharSequence reference) {
    StringBuilder text = new StringBuilder(LONGEST);
    for (int i = 0; i < reference.length(); i++) {
      char c = reference.charAt(i);
      if (!isSpace(c)) {
        text.append(c >= 'a' && c <= 'z' ? (char) (c - 'a' + 'A') : c);
      }
    }
    return text.toString();
  }

  private static boolean isSpace(char c) {
    return (c <= ' ' || c > '~')
        && (Character.isWhitespace(c)
            || Character.isSpaceChar(c)
            || Character.getType(c) == Character.FORMAT);
  }

  /** "TQ 387 9" has lost or gained a digit: read as TQ3879 it would be somewhere else. */
  private static boolean hasUnevenGroups(CharSequence reference) {
    int groups = 0;
    int balance = 0;
    for (int i = 0; i < reference.length(); i++) {
      if (Character.isDigit(reference.charAt(i))) {
        groups += i > 0 && Character.isDigit(reference.charAt(i - 1)) ? 0 : 1;
        balance += groups == 1 ? 1 : -1;
      }
    }
    return groups == 2 && balance != 0;
  }

  private static BadDataException malformed(NationalGrid grid, CharSequence reference, String why) {
    return new BadDataException(
        "'%.40s' is not a reference of %s, such as %s: %s.",
        reference, grid, grid == NationalGrid.BRITISH ? "TQ3879" : "O1534", why);
  }
}
