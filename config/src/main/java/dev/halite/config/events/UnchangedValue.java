package dev.halite.config.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.values.Binary;
import dev.halite.config.values.JsonText;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The placeholder that Debezium sends for a large value that an update did not change. It is
 * recognised without the envelope too, since a transform often strips that.
 */
public final class UnchangedValue {
  /** The placeholder as a text column has it. */
  public static final String TEXT = "__debezium_unavailable_value";

  private static final Binary BYTES = new Binary(TEXT.getBytes(UTF_8));
  private static final String BASE64 = BYTES.toString();
  private static final String HEX = HexFormat.of().formatHex(BYTES.bytes());
  private static final String NAME_UUID = UUID.nameUUIDFromBytes(BYTES.bytes()).toString();
  private static final String HSTORE = "{\"" + TEXT + "\":\"" + TEXT + "\"}";

  private UnchangedValue() {}

  /** Whether the node is the placeholder, which Debezium spells to suit the column's type. */
  public static boolean is(@Nullable Object node) {
    if (node instanceof String text) {
      return text.length() >= TEXT.length()
          && (text.equals(TEXT) || text.equals(BASE64) || text.equals(HEX) || text.equals(HSTORE));
    } else if (node instanceof Number) {
      return false;
    } else if (node instanceof ObjectFields map) {
      return map.size() == 1 && map.name(0).equals(TEXT);
    } else if (node instanceof List<?> items) {
      return items.size() == 1
          ? NAME_UUID.equals(items.get(0)) || is(items.get(0))
          : spellsText(items);
    }
    return node instanceof JsonText json ? json.text().equals(HSTORE) : BYTES.equals(node);
  }

  /** Whether an array of numbers or times spells the placeholder, one element for each byte. */
  private static boolean spellsText(List<?> items) {
    if (items.size() != TEXT.length()) {
      return false;
    }
    for (int i = 0; i < items.size(); i++) {
      if (!standsFor(items.get(i), TEXT.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean standsFor(@Nullable Object item, int code) {
    if (item instanceof Number number) {
      return number.doubleValue() == code;
    } else if (item instanceof EpochTime counted) {
      return counted.count() == code;
    } else if (item instanceof ObjectFields decimal && Decimals.isVariableScale(decimal)) {
      return standsFor(decimal.get("value"), code);
    } else if (item instanceof String text && Decimals.isBase64(text)) {
      // Without a schema the decimal's scale is unknown, so only its digits are compared.
      return digitsOf(Decimals.of(Base64.getDecoder().decode(text), 0))
          .equals(digitsOf(BigDecimal.valueOf(code)));
    }
    return false;
  }

  private static Number digitsOf(BigDecimal number) {
    return number.stripTrailingZeros().unscaledValue();
  }
}
