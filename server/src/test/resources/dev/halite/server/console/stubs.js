// Replaces some of the node's replies, for states that are slow to reach. The arguments are a pattern, which is tested
// against a request's statement or else its path, a status, and a body. The newest stub that matches answers.
// Status 0 is a lost connection, -1 holds the request until "release" or an abort, and -2 lets it through.
const [pattern, status, body] = arguments;
if (!window.stubs) {
  window.stubs = [];
  window.held = 0;
  const send = window.fetch;
  window.fetch = async (path, request) => {
    const subject = request.body ? JSON.parse(request.body).sql : path;
    const stub = stubs.findLast((each) => each.pattern.test(subject));
    if (stub?.status === 0) {
      throw new TypeError("Failed to fetch");
    } else if (stub?.status > 0) {
      return new Response(stub.body, { status: stub.status });
    } else if (stub?.status === -1) {
      held++;
      await new Promise((resolve) => {
        addEventListener("release", resolve);
        request.signal.addEventListener("abort", resolve);
      });
      held--;
    }
    return send(path, request);
  };
}
stubs.push({ pattern: new RegExp(pattern), status, body });
