// Writes src/generated/licences.txt. The page is handed on as one file, so it must carry the licences of all that is in it.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";

const web = resolve(import.meta.dirname, "..");
const root = resolve(web, "..");
const RULE = "=".repeat(78);

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {string}
 */
function outputOf(program, args) {
  return execFileSync(program, args, { cwd: web, encoding: "utf8", maxBuffer: 2 ** 26 });
}

/**
 * @param {string} title
 * @param {string} folder
 * @returns {string}
 */
function section(title, folder) {
  const files = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
  if (files.length === 0) throw new Error(`${title} has no licence file`);
  const texts = files.map((name) => readFileSync(join(folder, name), "utf8"));
  return [RULE, title, RULE, "", ...texts].join("\n");
}

// The first line is this package itself.
const packages = outputOf("npm", ["ls", "--all", "--omit=dev", "--parseable"]).trim().split("\n").slice(1);
const sections = [
  section("rulepack", root),
  outputOf("python3", [join(root, ".ci/notices.py"), "wasm32-unknown-unknown", "--workbench"]),
  ...packages.map((folder) => section(folder.split("node_modules/").at(-1) ?? basename(folder), folder)),
];
writeFileSync(join(web, "src/generated/licences.txt"), sections.join("\n"));
