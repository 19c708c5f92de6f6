// Serves ClickHouse, as the library chdb, over HTTP: a request's body is a statement, and the reply its rows.
const http = require('node:http');

const [library, folder, host, port] = process.argv.slice(2);
const session = new (require(library).Session)(folder);
session.query('SET output_format_json_quote_64bit_integers = 0, prefer_column_name_to_alias = 1');

const server = http.createServer((request, response) => {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () => {
    try {
      response.end(session.query(Buffer.concat(chunks).toString() || 'SELECT 1', 'JSONEachRow'));
    } catch (error) {
      response.statusCode = 500;
      response.end(error.message);
    }
  });
});
server.keepAliveTimeout = 0;
server.listen(Number(port), host);
