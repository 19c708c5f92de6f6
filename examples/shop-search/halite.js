// Sends statements to the node at HALITE_URL, with HALITE_TOKEN if that is set.
const { HALITE_URL = 'http://127.0.0.1:7070', HALITE_TOKEN } = process.env;

exports.sql = async (sql, params = [], fields = {}) => {
  const response = await fetch(`${HALITE_URL}/v1/sql`, {
    method: 'POST',
    headers: HALITE_TOKEN ? { Authorization: `Bearer ${HALITE_TOKEN}` } : {},
    body: JSON.stringify({ sql, params, ...fields }),
  });
  const reply = await response.json();
  if (reply.error) {
    throw new Error(`${reply.error.code}: ${reply.error.message}`);
  }
  return reply;
};
