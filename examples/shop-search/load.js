// Creates the shop's table and index, and fills them with generated goods. It needs an admin token.
//   node load.js [COUNT]
const { sql } = require('./halite.js');

const BATCH = 1000;
const BRANDS = ['Aalto', 'Brisa', 'Corvo', 'Dune', 'Elk & Ember'];
const COLORS = ['red', 'blue', 'green', 'black', 'white', 'yellow', 'grey'];
const KINDS = [
  ['ceramic mug', 'Holds coffee or tea, and goes in the dishwasher.', ['kitchen', 'gift']],
  ['travel mug', 'Keeps coffee hot for six hours, and never leaks.', ['kitchen', 'travel']],
  ['café table', 'Folds flat, and seats two on a balcony.', ['furniture', 'outdoor']],
  ['corner couch', 'Seats five, with covers that can be washed.', ['furniture']],
  ['running shoes', 'Light and cushioned, for long runs on roads.', ['sport', 'outdoor']],
  ['wireless headphones', 'Cancel noise for thirty hours on one charge.', ['audio', 'travel', 'gift']],
  ['rain jacket', 'Packs into its own pocket, for running or hiking.', ['sport', 'outdoor', 'travel']],
  ['reading lamp', 'A warm light that clips to a shelf or a couch.', ['furniture', 'gift']],
  ['water bottle', 'Double steel walls keep drinks cold all day.', ['sport', 'kitchen']],
];

// The lists' lengths share no factor, so every combination comes up.
function product(id) {
  const [kind, use, tags] = KINDS[id % KINDS.length];
  const brand = BRANDS[id % BRANDS.length];
  const color = COLORS[id % COLORS.length];
  const name = `${color[0].toUpperCase()}${color.slice(1)} ${kind}`;
  return [id, name, `${use} Made by ${brand}. Code SKU-${id}.`, brand, 5 + ((id * 37) % 200), tags, { color }];
}

async function main(count) {
  await sql(`CREATE TABLE IF NOT EXISTS goods (
    id INT PRIMARY KEY, name VARCHAR, info VARCHAR, brand VARCHAR, price DECIMAL(8,2), tags JSON, attrs JSON)`);
  await sql(`CREATE INDEX IF NOT EXISTS shop USING SEARCH ON goods (
    name(type=text, analyzer=english, boost=3), info(type=text, analyzer=english), brand, price, tags, attrs)
    PARTITIONS 2 WITH (SYNONYMS = 'couch, sofa; mug, cup')`);
  for (let first = 0; first < count; first += BATCH) {
    const rows = Array.from({ length: Math.min(BATCH, count - first) }, (_, offset) => product(first + offset));
    await sql(`UPSERT INTO goods VALUES ${rows.map(() => '(?, ?, ?, ?, ?, ?, ?)').join(', ')}`, rows.flat());
  }
  console.log(`Stored ${count} goods.`);
}

main(Number(process.argv[2] ?? 10000)).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
