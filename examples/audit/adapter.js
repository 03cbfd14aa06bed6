// An adapter in JavaScript: lsqed audit -- node adapter.js
// Its cost is the mean squared error, which the audit works out for itself.

const readline = require("node:readline");

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const errors = ({ x, y }, w, b) =>
  x.map((row, i) => row.reduce((sum, value, j) => sum + w[j] * value, b) - y[i]);

function gradient(data, w, b) {
  const e = errors(data, w, b);
  return { dw: w.map((_, j) => 2 * mean(data.x.map((row, i) => e[i] * row[j]))), db: 2 * mean(e) };
}

const operations = {
  cost: (request) => ({ cost: mean(errors(request, request.w, request.b).map((e) => e * e)) }),
  gradient: (request) => gradient(request, request.w, request.b),
  descend(request) {
    let { w, b } = request;
    for (let step = 0; step < request.steps; step++) {
      const { dw, db } = gradient(request, w, b);
      w = w.map((weight, j) => weight - request.alpha * dw[j]);
      b -= request.alpha * db;
    }
    return { w, b };
  },
};

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  const reply = operations[request.op]?.(request) ?? { unsupported: true };
  console.log(JSON.stringify({ id: request.id, ...reply }));
});
