// Reads values out of a reply without parsing them. JSON.parse would round long numbers, turn 1.0 into 1,
// move fields whose names are integers to the front, and drop repeated ones.

/** The JSON text of each value of each row in a reply of POST /v1/sql, which must be valid JSON. */
export function rowTexts(reply) {
  return partsOf(new Map(membersOf(reply)).get("rows")).map(partsOf);
}

/** For each facet in such a reply, its expression and the JSON text of each of its values. */
export function facetTexts(reply) {
  const facets = membersOf(new Map(membersOf(reply)).get("facets") ?? "{}");
  return facets.map(([name, pairs]) => [name, partsOf(pairs).map((pair) => partsOf(pair)[0])]);
}

/** The name and the value's text of each member of an object. */
function membersOf(object) {
  const parts = partsOf(object);
  return parts.flatMap((part, position) => (position % 2 === 0 ? [[JSON.parse(part), parts[position + 1]]] : []));
}

/** The texts of an array's elements, or of an object's names and values in turn. */
function partsOf(json) {
  const parts = [];
  let depth = 0;
  let start = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (inString) {
      inString = character !== '"';
      at += character === "\\" ? 1 : 0;
    } else if (character === '"') {
      inString = true;
    } else if ("[{".includes(character)) {
      depth++;
      start = depth === 1 ? at + 1 : start;
    } else if (depth === 1 && ",:]}".includes(character)) {
      parts.push(json.slice(start, at).trim());
      start = at + 1;
    } else if ("]}".includes(character)) {
      depth--;
    }
  }
  return parts.filter((part) => part !== "");
}
