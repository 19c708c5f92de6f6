SET TimeZone = 'UTC'
CREATE TABLE t (id BIGINT PRIMARY KEY, small SMALLINT, n INT, r REAL, d DOUBLE PRECISION, price NUMERIC(10,3), note TEXT, code VARCHAR(3), ok BOOLEAN, day DATE, clock TIME, at TIMESTAMPTZ, doc JSONB, u UUID)
INSERT INTO t VALUES (1, -32768, 7, 0.1, 1e15, 12345.6, 'it''s "café", ok', 'abc', true, '2026-03-02', '09:15:00.5', '2026-03-02 23:15:00.000001+00', '{"bb": [1, 2.50, null], "a": {"x": "y\n"}, "c": 1e2}', 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11')
INSERT INTO t VALUES (2, 0, 0, 1234567, 0.00001234, -0.001, E'tab\there\\', '', false, '0001-01-01', '24:00:00', '1883-11-18 00:00:00+00', '[]', NULL), (3, NULL, NULL, 'NaN', '-Infinity', 0, NULL, NULL, NULL, 'infinity', NULL, '-infinity', '"text"', NULL)
SELECT * FROM t ORDER BY id
COPY (SELECT * FROM t ORDER BY id) TO STDOUT
COPY (SELECT * FROM t ORDER BY id) TO STDOUT (FORMAT csv, HEADER)
COPY (SELECT id, note, code FROM t ORDER BY id) TO STDOUT WITH DELIMITER AS ';' NULL AS 'none' CSV QUOTE '''' ESCAPE '\'
COPY (SELECT '\x00ff'::bytea, 1e-5::real, 123456789012345.6::float8, 1e100::float8, 0.0001::float8, 100000::real, 1e6::real) TO STDOUT
SELECT count(*), max(n), min(note), sum(price), sum(n), bool_or(ok) FROM t
SELECT 1, 3000000000, 1.50, 'a', NULL, true, 1::text, '1'::int, CAST(n AS bigint), (id), CASE WHEN ok THEN 1 END, COALESCE(note, ''), id AS Mixed, id AS "Mixed" FROM t ORDER BY 9 NULLS LAST
SELECT DATE '2026-03-02', TIMESTAMP '2026-03-02 09:15', TIMESTAMPTZ '2026-03-02 09:15+01', '09:15'::time, EXISTS (SELECT 1), (SELECT max(id) FROM t), upper('a'), length('abc')
COPY (SELECT INTERVAL '1 day 2 hours', INTERVAL '-90 minutes', at - TIMESTAMPTZ '2026-01-01 00:00+00' FROM t WHERE id = 1) TO STDOUT
SELECT row_number() OVER (ORDER BY id), doc->'a', doc->>'c' IS NULL FROM t ORDER BY id
SELECT $$a'b$$, $x$ $$ $x$, E'\x41\101\u00e9\U0001F600\'', 'a\b' /* nested /* comment */ */
SELECT 'a_c' LIKE 'a\_c', 'abc' LIKE 'a\_c', 'abc' OPERATOR(pg_catalog.~) '^a' COLLATE pg_catalog.default, pg_catalog.lower('A'), 'abc' ~~ 'a%', 'abc' !~~* 'A%', 'a' OPERATOR(pg_catalog.~~) 'a'
SELECT public.t.id FROM public.t WHERE id = ANY('{1,3}') AND n <> ALL(ARRAY[5, 6]) ORDER BY 1
SELECT 1 = ANY(ARRAY[2, NULL]), 1 < ALL(ARRAY[2, 3]), 1 = ANY('{}'::int[]), id = ANY(ARRAY[n, 1]) FROM t ORDER BY id
COPY (SELECT array_agg(id ORDER BY id), array_agg(note ORDER BY id), array_agg(at ORDER BY id), ARRAY(SELECT id FROM t WHERE id > 9) FROM t) TO STDOUT
SELECT (ARRAY[4, 5])[2], (ARRAY[4, 5])[0], (string_to_array('a,b', ','))[1], array_length(ARRAY[4, 5], 1), array_lower(ARRAY[4, 5], 1), array_upper('{}'::int[], 1), cardinality(ARRAY['a'])
SELECT unnest(ARRAY[1, 2, 3]), unnest(ARRAY['a', 'b']), generate_subscripts(ARRAY[7], 1)
SELECT n & 5, -3 & 6 FROM t ORDER BY id
COPY (SELECT 't'::regclass, 'pg_class'::regclass::oid, 23::regtype, 'int8'::regtype::text, pg_typeof(at), to_regclass('none'), format_type(1700, 655367), format_type(1043, 7), format_type(1007, -1), quote_ident('Ab'), pg_size_pretty(123456789::bigint) FROM t WHERE id = 1) TO STDOUT
COPY (SELECT column_name, ordinal_position, is_nullable, data_type, udt_name, character_maximum_length, numeric_precision, numeric_scale, datetime_precision FROM information_schema.columns WHERE table_name = 't' ORDER BY 2) TO STDOUT
COPY (SELECT attname, atttypid, attlen, atttypmod, attnotnull FROM pg_attribute WHERE attrelid = 't'::regclass AND attnum > 0 ORDER BY attnum) TO STDOUT
CREATE INDEX by_price ON t (price DESC, n) INCLUDE (note)
COPY (SELECT indexrelid::regclass::text, indkey, indoption, indisprimary, pg_get_indexdef(indexrelid), pg_get_indexdef(indexrelid, 1, true) FROM pg_index WHERE indrelid = 't'::regclass ORDER BY 1) TO STDOUT
COPY (SELECT constraint_name, column_name, ordinal_position FROM information_schema.key_column_usage WHERE table_name = 't') TO STDOUT
SET TimeZone = 'america/new_york'
SHOW TimeZone
COPY (SELECT at, at::date, at::timestamp, date_trunc('day', at), at + INTERVAL '7 days', at + INTERVAL '168 hours', to_char(at, 'DD HH24'), extract(hour FROM at)::int FROM t WHERE id < 3 ORDER BY id) TO STDOUT
COPY (SELECT '2026-07-01 12:00'::timestamptz, '2026-07-01 12:00+02'::timestamptz, TIMESTAMPTZ '2026-07-01', DATE '2026-07-01'::timestamptz, to_timestamp('2026-07-01 12', 'YYYY-MM-DD HH24'), to_timestamp(0)) TO STDOUT
SELECT at > '2026-03-02 19:00', at > TIMESTAMP '2026-03-02 19:00', day < TIMESTAMPTZ '2026-03-02 03:00+00', at BETWEEN '2026-03-02' AND '2026-03-02 18:30', at::date = '2026-03-02' FROM t WHERE id = 1
INSERT INTO t (id, at, day) VALUES (4, '2026-07-01 12:00', TIMESTAMPTZ '2026-07-02 00:00-04')
INSERT INTO t (id, at) SELECT 5, TIMESTAMP '2026-07-01 13:00'
UPDATE t SET at = day WHERE id = 1
SET TimeZone = 'GMT-05:30'
COPY (SELECT at, day FROM t WHERE id IN (1, 4, 5) ORDER BY id) TO STDOUT
SET statement_timeout = 90000
SHOW statement_timeout
SHOW TRANSACTION ISOLATION LEVEL
DELETE FROM t WHERE id > 3
INSERT INTO t (id) VALUES (1), (9) ON CONFLICT DO NOTHING
CREATE TABLE counted AS SELECT count(*) FROM t
SELECT * FROM counted
SELEC 1
SELECT * FROM nowhere
SELECT nope FROM t
SELECT id FROM t, t AS u
SELECT nope(1)
SELECT lower(1, 2)
SELECT note, count(*) FROM t
SELECT id FROM t WHERE count(*) > 1
SELECT id FROM t WHERE note = n
SELECT id FROM t WHERE id = 'x'
SELECT (SELECT id FROM t)
SELECT 9223372036854775807 + id FROM t
SELECT 'x'::date
SELECT 'none'::regclass
SELECT 1::nope
INSERT INTO t (id) VALUES (1)
INSERT INTO t (id) VALUES (NULL)
INSERT INTO t (id, small) VALUES (8, 40000)
INSERT INTO t (id, code) VALUES (8, 'long')
INSERT INTO t (id, doc) VALUES (8, '{')
INSERT INTO t (id, nope) VALUES (8, 1)
CREATE TABLE t (id INT PRIMARY KEY)
CREATE INDEX by_price ON t (n)
CREATE DATABASE twice
CREATE DATABASE twice
DROP DATABASE twice
DROP DATABASE twice
DROP TABLE nowhere
SET no_such_setting = 1
SET TimeZone = 'Nowhere/City'
SAVEPOINT outside
BEGIN
ROLLBACK TO nowhere
SELECT 1
ROLLBACK
