// Node's pg, with its defaults. The PG variables name the database.
const assert = require('node:assert/strict');
const { Client } = require('pg');

async function main() {
  const client = new Client();
  await client.connect();
  await client.query('CREATE TABLE events (id INT PRIMARY KEY, at TIMESTAMPTZ, doc JSONB, bytes BYTEA, price NUMERIC(8,2))');
  const row = { id: 1, at: new Date('2026-03-02T09:15:00.123Z'), doc: { a: [1] }, bytes: Buffer.from([0, 255]), price: '2.50' };
  await client.query('BEGIN');
  assert.equal((await client.query('INSERT INTO events VALUES ($1, $2, $3, $4, $5)', Object.values(row))).rowCount, 1);
  await client.query('COMMIT');

  const named = { name: 'some', text: 'SELECT * FROM events WHERE id = ANY($1) LIMIT $2', values: [[1, 2], 5] };
  assert.deepEqual((await client.query(named)).rows, [row]);
  await client.query('ALTER TABLE events ADD note TEXT');
  assert.deepEqual((await client.query(named)).rows, [{ ...row, note: null }]);

  const [first, second] = await client.query('SELECT 1 AS one; SELECT count(*), array_agg(id) FROM events');
  assert.deepEqual([first.rows, second.rows], [[{ one: 1 }], [{ count: '1', array_agg: [1] }]]);
  await assert.rejects(client.query('SELECT nope FROM events'), { code: '42703', position: '8' });
  await client.end();
  console.log('done');
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
