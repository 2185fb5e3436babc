// Writes src/generated from the engine's module: the module itself, compressed, and a type for each of its JSON Schemas.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { compile } from "json-schema-to-typescript";

/** @typedef {import("json-schema-to-typescript").JSONSchema} Schema */

const generated = new URL("../src/generated/", import.meta.url);

/**
 * Asks the engine for its schemas, so that the types are always those of the module in the page.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Record<string, {request: Schema, report: Schema}>}
 */
function schemasOf(bytes) {
  const module = new WebAssembly.Module(bytes);
  let response = "";
  /** @type {(address: number, length: number) => void} */
  const keepLine = (address, length) => {
    response = new TextDecoder().decode(new Uint8Array(engine.memory.buffer, address, length));
  };
  // This request calls no import but the one that takes its response.
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const wanted of WebAssembly.Module.imports(module)) {
    imports[wanted.module] = { ...imports[wanted.module], [wanted.name]: keepLine };
  }
  const engine = /** @type {import("../src/engine/module").EngineExports} */ (
    /** @type {unknown} */ (new WebAssembly.Instance(module, imports).exports)
  );
  const request = new TextEncoder().encode('{"op": "schemas"}');
  const address = engine.inbox(request.length);
  new Uint8Array(engine.memory.buffer).set(request, address);
  engine.answer();
  /** @type {unknown} */
  const parsed = JSON.parse(response);
  return /** @type {{ok: {schemas: ReturnType<typeof schemasOf>}}} */ (parsed).ok.schemas;
}

/**
 * The schema without the comments beside each `$ref`, which would make a numbered copy of the type that it names.
 * @param {Schema} schema
 * @returns {Schema}
 */
function withBareReferences(schema) {
  /** @type {(key: string, value: Schema | null) => unknown} */
  const bare = (_, value) => (typeof value?.$ref === "string" ? { $ref: value.$ref } : value);
  /** @type {unknown} */
  const copy = JSON.parse(JSON.stringify(schema, bare));
  return /** @type {Schema} */ (copy);
}

/**
 * @param {string} file
 * @param {string} title
 * @param {Schema} schema
 * @returns {Promise<void>}
 */
async function writeType(file, title, schema) {
  const options = { additionalProperties: false, bannerComment: "", format: false };
  const types = await compile({ ...withBareReferences(schema), title }, title, options);
  writeFileSync(new URL(`${file}.ts`, generated), types);
}

const bytes = readFileSync(process.argv[2] ?? "");
mkdirSync(generated, { recursive: true });
writeFileSync(new URL("engine.wasm.gz", generated), gzipSync(bytes));

const lines = ["export interface Operations {"];
for (const [name, schemas] of Object.entries(schemasOf(bytes))) {
  await writeType(`${name}.request`, "Request", schemas.request);
  await writeType(`${name}.report`, "Report", schemas.report);
  lines.push(
    `  ${name}: { request: import("./${name}.request").Request; report: import("./${name}.report").Report };`,
  );
}
writeFileSync(new URL("operations.ts", generated), `${lines.join("\n")}\n}\n`);
