-- For PostgreSQL, as a superuser, in the database shop. docs/debezium.md has the commands.
CREATE TABLE customers (id int PRIMARY KEY, tier text DEFAULT 'basic', notes text);
INSERT INTO customers VALUES (1, 'gold', 'Pays early'), (2, DEFAULT, NULL);

-- A row in this table asks Debezium for an incremental snapshot, and Debezium records its progress here too.
CREATE TABLE debezium_signal (id varchar(64) PRIMARY KEY, type varchar(32) NOT NULL, data varchar(2048));

CREATE ROLE debezium LOGIN REPLICATION PASSWORD 'change-me';
GRANT SELECT ON customers TO debezium;
GRANT SELECT, INSERT ON debezium_signal TO debezium;
CREATE PUBLICATION shop FOR TABLE customers, debezium_signal;
