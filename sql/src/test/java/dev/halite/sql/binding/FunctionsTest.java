package dev.halite.sql.binding;

import static dev.halite.sql.binding.Bindings.refusal;
import static dev.halite.sql.binding.Bindings.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.ValueText;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionsTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          -7 / 2 => -3
          -7 % 2 => -1
          1 / 0 => NULL
          1.5 % 0 => NULL
          0.1 + 0.2 => 0.3
          1e-1 + 0.2 => 0.30000000000000004
          1 / 4.0 => 0.25
          -0e0 * 1 => 0.0
          -9223372036854775808 => -9223372036854775808
          + 'text' => text
          '2' * 3 => 6
          ABS(-2.50) => 2.50
          SIGN(-2e0) => -1
          CEIL(-1.5) || FLOOR(-1.5) => -1-2
          ROUND(2.675e0, 2) => 2.68
          ROUND(-2.5) => -3
          ROUND(1250, -2) => 1300
          ROUND(1.5, 9223372036854775807) => 1.5
          TRUNC(-1.99, 1) => -1.9
          POWER(2, 10) + SQRT(4) + LN(EXP(0)) + LOG10(100) => 1028.0
          COALESCE(SQRT(-1), LN(0)) => NULL
          NULL AND FALSE => false
          NULL OR FALSE => NULL
          1 IN (2, NULL) => NULL
          1 NOT IN (1, NULL) => false
          NULL IN () => false
          1 NOT BETWEEN 2 AND NULL => true
          NULL IS NOT TRUE => true
          NULL IS DISTINCT FROM 1 => true
          9007199254740993 > 9007199254740992e0 => true
          CASE 2 WHEN 1 THEN 'a' WHEN 2 THEN 'b' END => b
          CASE WHEN NULL THEN 1e0 ELSE 2 END => 2.0
          IF(1 > 2, 'a', NULLIF('b', 'b')) => NULL
          GREATEST(1, NULL, 2.5) || LEAST('b', 'a') => 2.5a
          CAST(-1.9 AS INT) => -1
          CAST('12.7' AS BIGINT) => 12
          CAST(2.345 AS DECIMAL(4,2)) => 2.35
          CAST(2.345e0 AS DECIMAL) => 2.345
          CAST('abc' AS CHAR(2)) => ab
          CAST(2 AS BOOLEAN) || CAST(TRUE AS INT) => true1
          CAST(NOW() AS DATE) || ' ' || CAST(NOW() AS TIME) => 2024-02-29 13:45:30.25
          TRY_CAST('x' AS INT) => NULL
          'a' || NULL => NULL
          CONCAT('a', NULL, 1) || CONCAT_WS('-', 'x', NULL, 'y') => a1x-y
          LENGTH('é😀') || OCTET_LENGTH('é😀') || LENGTH(X'00FF') => 262
          UPPER('straße') || LOWER('É') => STRASSEé
          TRIM(' a ') || LTRIM('😀b😀', '😀') || RTRIM('xcx', 'x') => ab😀xc
          SUBSTR('😀abc', 2, 2) || SUBSTR('abc', -1) || SUBSTR('abc', 0, 2) => abca
          LEFT('😀ab', 2) || RIGHT('ab😀', 2) || REVERSE('a😀') => 😀ab😀😀a
          REPLACE('aXbX', 'X', '--') || REPLACE('c', '', 'x') => a--b--c
          STRPOS('😀ab', 'b') || INSTR('a', 'z') => 30
          STARTS_WITH('ab', 'a') AND ENDS_WITH('ab', 'b') => true
          SPLIT_PART('a,b,c', ',', 2) || SPLIT_PART('a,b,c', ',', -1) => bc
          LPAD('7', 4, 'ab') || RPAD('long', 2) => aba7lo
          HEX('é') || FROM_UTF8(UNHEX('41')) || TO_UTF8('a') => C3A9AYQ==
          'a%' LIKE 'a!%' ESCAPE '!' AND 'ab' NOT LIKE 'a!%' ESCAPE '!' => true
          'ÉA' ILIKE 'é_' AND 'A' NOT LIKE 'a' => true
          NOW() - INTERVAL '1' YEAR => 2023-02-28T13:45:30.250Z
          INTERVAL 2 HOURS + CURRENT_DATE => 2024-02-29T02:00:00Z
          CURRENT_DATE - INTERVAL '1 month 2 days' => 2024-01-27
          CURRENT_TIMESTAMP + INTERVAL '750ms' => 2024-02-29T13:45:31Z
          TIME '23:30:00' + INTERVAL -25 HOUR => 22:30:00
          '2024-01-01' + INTERVAL '1' DAY => 2024-01-02T00:00:00Z
          DATE '2024-03-01' - 1 => 2024-02-29
          DATE '2024-01-31' + 2 * INTERVAL '1 month' => 2024-03-31
          INTERVAL '36 hours' || ', ' || INTERVAL '-1' DAY => 1 day 12:00:00, -1 days
          LOCALTIMESTAMP AT TIME ZONE 'Asia/Tokyo' => 2024-02-29T04:45:30.250Z
          SUBSTRING('hello', '2') || SUBSTRING('hello' FROM -2) => ellolo
          DATE '2024-03-01' - DATE '2024-02-01' => 29
          DATE_DIFF('hour', '2024-02-28 14:00', NOW()) => 23
          DATE_TRUNC('week', NOW()) => 2024-02-26T00:00:00Z
          DATE_TRUNC('quarter', DATE '2024-05-31') => 2024-04-01
          DATE_TRUNC('minute', '1969-12-31 23:59:59') => 1969-12-31T23:59:00Z
          EXTRACT(DOW FROM NOW()) || EXTRACT(doy FROM NOW()) || YEAR(NOW()) => 4602024
          TO_EPOCH_MILLIS(NOW()) - 1000 * EXTRACT(EPOCH FROM NOW()) => 250
          FROM_EPOCH_SECONDS(-1.5) => 1969-12-31T23:59:58.500Z
          FROM_EPOCH_MILLIS(TO_EPOCH_SECONDS('1970-01-01 00:01')) => 1970-01-01T00:00:00.060Z
          JSON_EXTRACT('{"a": [1, {"b c": 2.50}]}', '$.a[1]."b c"') => 2.50
          '{"a": {"b/c": "x"}}' -> 'a' ->> 'b/c' => x
          '[1, [2, 3]]' -> 1 => [2,3]
          COALESCE('{"a": null}' -> 'a', '{}' -> 'a', '1' -> 'a') => NULL
          '{"n": 10}' -> 'n' > 9 AND '{"s": "x"}' -> 's' = 'x' => true
          '{"s": "x"}' -> 's' > 9 => NULL
          JSON '{"a":1}' = '{"a": 1}' => true
          JSON_TYPE('[]') || JSON_LENGTH('[1, [2, 3]]') || JSON_KEYS('{"a": {"b": 1}}') => array2["a"]
          JSON_CONTAINS('["a", 1.0]', 1) AND NOT JSON_CONTAINS('["a"]', 'b') => true
          JSON_OBJECT('a', NULL, 'b', JSON_ARRAY('"', TO_JSON(1))) => {"a":null,"b":["\\"",1]}
          """)
  void computes(String expression, String expected) {
    Object value = value(expression);
    assertThat(value == null ? "NULL" : ValueText.of(value)).isEqualTo(expected);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          9223372036854775807 + 1 => INVALID_VALUE => overflows BIGINT
          -9223372036854775808 / -1 => INVALID_VALUE => overflows BIGINT
          ABS(-9223372036854775808) => INVALID_VALUE => overflows BIGINT
          CAST(128 AS TINYINT) => INVALID_VALUE => -128 to 127
          CAST('1e999999999' AS INT) => INVALID_VALUE => does not fit
          NOW() + INTERVAL 9223372036854775807 WEEK => INVALID_VALUE => 0 to 9999
          FROM_EPOCH_SECONDS(1700000000000) => INVALID_VALUE => 0 to 9999
          'a' LIKE 'a!' ESCAPE '!' => INVALID_VALUE => escape character
          LPAD('a', 9223372036854775807, 'b') => LIMIT_EXCEEDED => characters
          CAST(day AS INT) => INVALID_QUERY => no cast from DATE
          LOWER(n) => INVALID_QUERY => LOWER takes text
          ROUND() => INVALID_QUERY => takes 1 or 2 arguments
          LENGHT(note) => INVALID_QUERY => Did you mean LENGTH?
          DATE_TRUNC('fortnight', at) => INVALID_QUERY => not a part of a time
          DATE_TRUNC('day', id) => INVALID_QUERY => FROM_EPOCH_MILLIS
          JSON_VALUE(doc, '$..a') => INVALID_QUERY => not a JSON path
          INTERVAL '1' MONTH => INVALID_VALUE => no fixed length
          at + at => INVALID_QUERY => takes an interval
          day + x * INTERVAL '1 year' => INVALID_QUERY => takes a whole number
          EXTRACT(MONTH FROM INTERVAL '40 days') => INVALID_QUERY => has no MONTH
          at AT TIME ZONE '+02:00' => INVALID_VALUE => opposite meanings
          at AT TIME ZONE 'Europe/Olso' => INVALID_VALUE => Did you mean Europe/Oslo?
          day AT TIME ZONE 'UTC' => INVALID_QUERY => day::TIMESTAMP
          at::TIMESTAMP(3) => INVALID_QUERY => keeps microseconds
          TO_CHAR(price, 'L999') => INVALID_VALUE => cannot have L
          TO_CHAR(at - day, 'YYYY') => INVALID_VALUE => has no YYYY
          DATE_BIN('0 s', at, '2000-01-01') => INVALID_VALUE => a positive interval
          REGEXP_LIKE(note, 'a', 'x') => INVALID_VALUE => the flags 'x'
          TO_DATE('3', 'Q') => INVALID_VALUE => can be written but not read
          REGEXP_LIKE(note, '(?=a)') => INVALID_VALUE => without lookaround
          REGEXP_LIKE(note, '((a{1000}){1000}){1000}') => INVALID_VALUE => too large
          REGEXP_LIKE('a', '[Ā-ⷿ]', 'i') => INVALID_VALUE => U+1C80
          APPROX_PERCENTILE(x, x) => INVALID_QUERY => the same for all rows
          STRING_AGG(n, ',') => INVALID_QUERY => STRING_AGG takes text
          ARRAY_AG(n) => INVALID_QUERY => Did you mean ARRAY_AGG?
          ROW_NUMBR() => INVALID_QUERY => Did you mean ROW_NUMBER?
          ARRAY_SORT(doc) => INVALID_QUERY => ARRAY_SORT. The manual
          LOWER(note FROM 1) => SYNTAX => with commas
          doc[1] => INVALID_QUERY => array->0
          """)
  void refuses(String expression, ErrorCode code, String words) {
    assertThat(refusal(code, "SELECT " + expression + " FROM t")).hasMessageContaining(words);
  }

  @Test
  void likeAgreesWithSqlite() throws SQLException {
    Random random = new Random(1);
    try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite::memory:");
        PreparedStatement like = sqlite.prepareStatement("SELECT ? LIKE ?")) {
      for (int i = 0; i < 3000; i++) {
        String text = word(random, List.of("a", "b", "😀"));
        String pattern = word(random, List.of("a", "b", "😀", "%", "%", "_"));
        like.setString(1, text);
        like.setString(2, pattern);
        try (ResultSet answer = like.executeQuery()) {
          assertThat(value("? LIKE ?", text, pattern))
              .as("%s LIKE %s", text, pattern)
              .isEqualTo(answer.getBoolean(1));
        }
      }
    }
  }

  @Test
  void likeDoesNotBacktrackThroughEveryWildcard() {
    assertThat(value("? LIKE ?", "a".repeat(2000), "%a".repeat(200) + "b")).isEqualTo(false);
  }

  private static String word(Random random, List<String> letters) {
    return random
        .ints(random.nextInt(6), 0, letters.size())
        .mapToObj(letters::get)
        .collect(Collectors.joining());
  }
}
