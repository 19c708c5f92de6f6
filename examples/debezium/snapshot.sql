-- For PostgreSQL. Makes Debezium send every row of customers again, while streaming continues.
INSERT INTO debezium_signal
VALUES (gen_random_uuid(), 'execute-snapshot', '{"data-collections": ["public.customers"]}');
