// Tokenises with the library that VS Code uses.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { OnigScanner, OnigString, loadWASM } from "vscode-oniguruma";
import { type IGrammar, INITIAL, type IOnigLib, type IRawGrammar, Registry, parseRawGrammar } from "vscode-textmate";

const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(
    (): IOnigLib => ({
      createOnigScanner: (patterns): OnigScanner => new OnigScanner(patterns),
      createOnigString: (text): OnigString => new OnigString(text),
    }),
  ),
  loadGrammar: (scope): Promise<IRawGrammar> => {
    const path = `syntaxes/${scope.replace("source.rulepack-", "")}.tmLanguage.json`;
    return Promise.resolve(parseRawGrammar(readFileSync(path, "utf8"), path));
  },
});

async function load(language: string): Promise<IGrammar> {
  const grammar = await registry.loadGrammar(`source.rulepack-${language}`);
  assert.ok(grammar);
  return grammar;
}

/** Each token's text, and its innermost scope. */
function tokenise(grammar: IGrammar, text: string): [string, string][] {
  const found: [string, string][] = [];
  let state = INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const { startIndex, endIndex, scopes } of tokens) {
      found.push([line.slice(startIndex, endIndex).trim(), scopes.at(-1) ?? ""]);
    }
  }
  return found;
}

async function expectScopes(language: string, text: string, expected: Record<string, string>): Promise<void> {
  const scopes = new Map(tokenise(await load(language), text));
  for (const [token, scope] of Object.entries(expected)) {
    assert.equal(scopes.get(token), `${scope}.${language}`, token);
  }
}

void test("records", (): Promise<void> =>
  expectScopes("pbs", "[GRILLO,1]\nName = Grillo añil 2 # nota\nMoves = 5,CHILLIDO\n    30,REEDLET", {
    "GRILLO,1": "entity.name.type.section",
    Moves: "keyword.other.key",
    "Grillo añil 2": "string.unquoted",
    "# nota": "comment.line.number-sign",
    "30": "constant.numeric",
    CHILLIDO: "variable.other.constant",
  }));

void test("rules, where a message is text up to the next section", (): Promise<void> =>
  expectScopes(
    "rules",
    "[Messages,en]\nRings(who: Battler) = {who} rings for ever\n[Ability,ECO]\nOn Missed as user = if loud(self.end): hp *= 1.5",
    {
      "{who}": "variable.parameter",
      "rings for ever": "string.unquoted",
      ECO: "entity.name.type.section",
      Missed: "entity.name.function.hook",
      if: "keyword.control",
      loud: "entity.name.function",
      end: "variable.other.property",
      "1.5": "constant.numeric",
    },
  ));

void test("every header of the built-in rules is seen as one", async (): Promise<void> => {
  const [grammar, folder] = [await load("rules"), "../../data/essentials/rules"];
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file): boolean => file.endsWith(".txt"));
  assert.notEqual(files.length, 0);
  for (const file of files) {
    const text = readFileSync(join(folder, file), "utf8");
    const headers = tokenise(grammar, text).filter(([, scope]): boolean => scope === "storage.type.rules");
    assert.equal(headers.length, text.match(/^\[/gm)?.length ?? 0, file);
  }
});
