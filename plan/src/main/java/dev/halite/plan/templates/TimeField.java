package dev.halite.plan.templates;

import com.google.common.collect.ImmutableList;
import com.google.common.math.LongMath;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.JulianFields;
import java.util.Locale;

/**
 * The fields of a template for times. A template spells one in upper or lower case, and a name also
 * capitalized.
 */
enum TimeField {
  HH(2),
  HH12(2),
  HH24(2),
  MI(2),
  SS(2),
  SSSS(0),
  SSSSS(0),
  MS(3),
  US(6),
  FF1(1),
  FF2(2),
  FF3(3),
  FF4(4),
  FF5(5),
  FF6(6),
  DD(2),
  DDD(3),
  D(1),
  ID(1),
  IDDD(3),
  J(0),
  W(1),
  WW(2),
  IW(2),
  MM(2),
  Q(1),
  CC(2),
  YYYY(4),
  YYY(3),
  YY(2),
  Y(1),
  IYYY(4),
  IYY(3),
  IY(2),
  I(1),
  Y_YYY("Y,YYY"),
  MONTH("MONTH"),
  MON("MON"),
  DAY("DAY"),
  DY("DY"),
  RM("RM"),
  AM("AM"),
  PM("PM"),
  A_M("A.M."),
  P_M("P.M."),
  AD("AD"),
  BC("BC"),
  A_D("A.D."),
  B_C("B.C."),
  TZ("TZ"),
  TZH("TZH"),
  TZM("TZM"),
  OF("OF");

  private static final ImmutableList<String> ROMAN_MONTHS =
      ImmutableList.of("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII");
  private static final int WORD = -1;

  private final String spelling;
  private final int digits;

  TimeField(int digits) {
    this.spelling = name();
    this.digits = digits;
  }

  TimeField(String spelling) {
    this.spelling = spelling;
    this.digits = WORD;
  }

  String spelling() {
    return spelling;
  }

  boolean isNumber() {
    return digits != WORD;
  }

  /** The digits to which a number is padded. */
  int digits() {
    return digits;
  }

  boolean isFraction() {
    return this == MS || this == US || name().startsWith("FF");
  }

  boolean isName() {
    return this == MONTH || this == MON || this == DAY || this == DY;
  }

  /** Whether the field follows from the time of day alone. */
  boolean isOfClock() {
    return switch (this) {
      case HH, HH12, HH24, MI, SS, SSSS, SSSSS, AM, PM, A_M, P_M -> true;
      default -> isFraction();
    };
  }

  long numberIn(LocalDateTime time) {
    return switch (this) {
      case HH, HH12 -> time.get(ChronoField.CLOCK_HOUR_OF_AMPM);
      case HH24 -> time.getHour();
      case MI -> time.getMinute();
      case SS -> time.getSecond();
      case SSSS, SSSSS -> time.get(ChronoField.SECOND_OF_DAY);
      case MS, US, FF1, FF2, FF3, FF4, FF5, FF6 -> time.getNano() / LongMath.pow(10, 9 - digits);
      case DD -> time.getDayOfMonth();
      case DDD -> time.getDayOfYear();
      case D -> time.getDayOfWeek().getValue() % 7 + 1;
      case ID -> time.getDayOfWeek().getValue();
      case IDDD -> (IW.numberIn(time) - 1) * 7 + ID.numberIn(time);
      case J -> time.getLong(JulianFields.JULIAN_DAY);
      case W -> time.get(ChronoField.ALIGNED_WEEK_OF_MONTH);
      case WW -> time.get(ChronoField.ALIGNED_WEEK_OF_YEAR);
      case IW -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case MM -> time.getMonthValue();
      case Q -> time.get(IsoFields.QUARTER_OF_YEAR);
      case CC -> (time.getYear() + 99) / 100;
      case YYYY, YYY, YY, Y -> time.get(ChronoField.YEAR_OF_ERA) % LongMath.pow(10, digits);
      case IYYY, IYY, IY, I ->
          Math.max(1, time.get(IsoFields.WEEK_BASED_YEAR)) % LongMath.pow(10, digits);
      default -> throw new IllegalStateException(name());
    };
  }

  /** The text of a field that is not a number, in upper case and without padding. */
  String wordIn(LocalDateTime time, String zone) {
    return switch (this) {
      case Y_YYY ->
          String.format(Locale.ROOT, "%d,%03d", YYYY.numberIn(time) / 1000, YYY.numberIn(time));
      case MONTH -> time.getMonth().name();
      case MON -> time.getMonth().name().substring(0, 3);
      case DAY -> time.getDayOfWeek().name();
      case DY -> time.getDayOfWeek().name().substring(0, 3);
      case RM -> ROMAN_MONTHS.get(time.getMonthValue() - 1);
      case AM, PM -> time.getHour() < 12 ? "AM" : "PM";
      case A_M, P_M -> time.getHour() < 12 ? "A.M." : "P.M.";
      case AD, BC -> time.getYear() > 0 ? "AD" : "BC";
      case A_D, B_C -> time.getYear() > 0 ? "A.D." : "B.C.";
      case TZ -> zone;
      case TZH, OF -> "+00";
      case TZM -> "00";
      default -> throw new IllegalStateException(name());
    };
  }

  /** The width to which a word is padded with spaces. */
  int width() {
    return this == MONTH || this == DAY ? "SEPTEMBER".length() : this == RM ? "VIII".length() : 0;
  }
}
