// Runs stock tools on plain schemas. Reads {job, schemas, samples} on stdin, and prints JSON.
const { schemas, samples, job } = JSON.parse(require("fs").readFileSync(0, "utf8"));

async function each(work) {
  const results = {};
  for (const [name, schema] of Object.entries(schemas)) results[name] = await work(schema);
  return results;
}

async function validate() {
  const ajv = new (require("ajv/dist/2020"))({ strict: true });
  const validators = await each((schema) => ajv.compile(schema));
  return samples.map(([name, body]) => validators[name](body));
}

function typescript(schema) {
  return require("json-schema-to-typescript").compile(schema, schema.title, { format: false });
}

async function quicktype(schema) {
  const core = require("quicktype-core");
  const input = new core.JSONSchemaInput(undefined);
  await input.addSource({ name: schema.title, schema: JSON.stringify(schema) });
  const inputData = new core.InputData();
  inputData.addInput(input);
  return (await core.quicktype({ inputData, lang: job })).lines.join("\n");
}

(job === "ajv" ? validate() : each(job === "typescript" ? typescript : quicktype)).then((result) =>
  console.log(JSON.stringify(result)),
);
