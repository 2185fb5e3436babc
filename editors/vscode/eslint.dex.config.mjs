// The script of `rulepack dex` is linted with the tools that are installed here.
import js from "@eslint/js";

const globals = { dexIndex: "readonly", document: "readonly", HTMLInputElement: "readonly" };

export default [js.configs.recommended, { languageOptions: { sourceType: "script", globals } }];
