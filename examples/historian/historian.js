// An IoT historian on a partitioned database, with nano. It runs on Halite, CouchDB and Cloudant.
//   node historian.js http://localhost:7070/cloudant [DATABASE]
// CLOUDANT_USERNAME and CLOUDANT_PASSWORD, if set, start a session.
const [url, name = 'readings'] = process.argv.slice(2);
// Without parseUrl: false, nano treats the end of a URL's path as a database name.
const server = require('nano')({ url, parseUrl: false });

const DEVICES = { 'device-1': 'bridge-1', 'device-2': 'bridge-1', 'device-3': 'bridge-2' };
const TODAY = '2024-05-02';

// A reading every six hours from each device, yesterday and today.
function readings() {
  return Object.entries(DEVICES).flatMap(([deviceID, infrastructureID], device) =>
    Array.from({ length: 8 }, (_, number) => {
      const ts = new Date(Date.UTC(2024, 4, 1, 6 * number)).toISOString().replace('.000', '');
      const temperature = { value: 10 + device + number, unit: 'c' };
      return { _id: `${infrastructureID}:${deviceID}-${ts}`, deviceID, infrastructureID, ts, reading: { temperature } };
    }));
}

async function main() {
  if (process.env.CLOUDANT_PASSWORD) {
    await server.auth(process.env.CLOUDANT_USERNAME || 'historian', process.env.CLOUDANT_PASSWORD);
  }
  await server.db.create(name, { partitioned: true });
  const db = server.use(name);

  await db.insert({
    _id: '_design/infrastructure-mapping',
    options: { partitioned: false },
    views: { 'by-device': { map: 'function(doc) { emit(doc.deviceID, doc.infrastructureID) }' } },
  });
  await db.createIndex({ name: 'by-time', index: { fields: ['ts'] }, partitioned: true });
  await db.createIndex({ name: 'by-device-and-time', index: { fields: ['deviceID', 'ts'] }, partitioned: true });
  const written = await db.bulk({ docs: readings() });
  console.log(`Stored ${written.filter((result) => result.ok).length} readings.`);

  // The one global query: which partition has a device's readings?
  const mapping = await db.view('infrastructure-mapping', 'by-device', { key: 'device-2', limit: 1 });
  const infrastructure = mapping.rows[0].value;
  console.log(`device-2 is on ${infrastructure}.`);

  const show = (what, docs) => console.log(`${what}: ${docs.map((doc) => doc.reading.temperature.value).join(' ')}`);
  const find = async (selector) => (await db.partitionedFind(infrastructure, { selector })).docs;
  const all = await db.partitionedList(infrastructure, { include_docs: true });
  show(`All of ${infrastructure}`, all.rows.map((row) => row.doc));
  show(`Today on ${infrastructure}`, await find({ ts: { $gte: TODAY } }));
  show('All of device-2', await find({ deviceID: 'device-2', ts: { $gt: null } }));
  show('Today from device-2', await find({ deviceID: 'device-2', ts: { $gte: TODAY } }));

  // A correction has to name the revision that it replaces, so the second one is refused.
  const reading = await db.get(all.rows[0].id);
  reading.reading.temperature.value = 9;
  await db.insert(reading);
  await db.insert(reading).catch((error) => console.log(`A stale correction gets ${error.statusCode}.`));
  console.log(`${infrastructure} has ${(await db.partitionInfo(infrastructure)).doc_count} readings.`);
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
