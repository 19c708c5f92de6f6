// Serves the shop's page, and turns its two requests into SQL. It needs a read token.
//   node server.js [PORT]
// The token and the SQL stay here. What a visitor sends only ever becomes a parameter.
const { readFileSync } = require('node:fs');
const { createServer } = require('node:http');
const { sql } = require('./halite.js');

const PAGE = readFileSync(`${__dirname}/index.html`);
const LONGEST_SEARCH = 200;
const SEARCH = '? WITH (all_words = TRUE, as_you_type = TRUE, typos = TRUE)';
const MARKED = '? WITH (as_you_type = TRUE, typos = TRUE)';
const FACETS = [
  { name: 'tag', expression: 'tags', condition: 'JSON_CONTAINS(tags, ?)' },
  { name: 'brand', expression: 'brand', condition: 'brand = ?' },
  { name: 'color', expression: "attrs->>'color'", condition: "attrs->>'color' = ?" },
];

// One statement gives the best hits, their total, and the counts of every facet.
async function search(words, query) {
  const chosen = FACETS.filter(({ name }) => query.has(name));
  const filter = chosen.map(({ condition }) => condition).join(' AND ') || 'TRUE';
  const values = chosen.map(({ name }) => query.get(name));
  const match = `MATCH(name, info) AGAINST(${SEARCH})`;
  const counts = { total: true, facets: FACETS.map(({ expression }) => expression) };
  const { rows, total, facets } = await (words
    ? sql(`SELECT name, info, price, HIGHLIGHT(name, ${MARKED}), HIGHLIGHT(info, ${MARKED}, 160)
           FROM goods WHERE ${match} AND ${filter} ORDER BY ${match} DESC LIMIT 12`,
          [words, words, words, ...values, words], counts)
    : sql(`SELECT name, info, price FROM goods WHERE ${filter} ORDER BY id LIMIT 12`, values, counts));
  return {
    hits: rows.map(([name, info, price, nameHtml, infoHtml]) => ({ name, info, price, nameHtml, infoHtml })),
    total,
    facets: FACETS.map(({ name, expression }) => ({ name, values: facets[expression] })),
  };
}

// The suggestions are a facet too: the commonest names that match what has been typed so far.
async function suggest(words) {
  const { facets } = await sql(`SELECT id FROM goods WHERE MATCH(name) AGAINST(${SEARCH}) LIMIT 0`, [words],
    { facets: ['name'], facetSize: 5 });
  return facets.name.map(([name]) => name);
}

const server = createServer(async (request, response) => {
  const send = (status, type, body) => response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8` }).end(body);
  const [, path, queryString] = request.url.match(/^([^?]*)(.*)$/);
  const query = new URLSearchParams(queryString);
  const words = query.get('q') ?? '';
  const route = { '/search': search, '/suggest': suggest }[path];
  if (path === '/') {
    send(200, 'text/html', PAGE);
  } else if (!route) {
    send(404, 'text/plain', 'There is no such page.');
  } else if (words.length > LONGEST_SEARCH) {
    send(400, 'text/plain', `A search has at most ${LONGEST_SEARCH} characters.`);
  } else {
    try {
      send(200, 'application/json', JSON.stringify(await route(words.trim() && words, query)));
    } catch (error) {
      console.error(error.message);
      send(502, 'text/plain', 'The search failed. Try again.');
    }
  }
});
server.listen(Number(process.argv[2] ?? 8080), '127.0.0.1', () =>
  console.log(`The shop is ready at http://127.0.0.1:${server.address().port}/`));
