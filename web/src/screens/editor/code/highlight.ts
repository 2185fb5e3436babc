// Colours the text of PBS, rule and scenario files. It follows the grammars in `editors/vscode`.
//
// - It only colours. What a line means, and whether it is right, is for the engine to say.
import { StreamLanguage, type StringStream } from "@codemirror/language";

/** What to look for at the start of the rest of a line, and the token that it is. */
type Patterns = [RegExp, string][];

const PROSE_KEY = /^(\w*Name\w*|Description|Pokedex|\w+Text|\w+Speech|Author|Inert)$/;

const VALUES: Patterns = [
  [/^"[^"#]*"/, "string"],
  [/^(true|false)\b/i, "bool"],
  [/^-?\d+(\.\d+)?\b/, "number"],
  [/^\p{Lu}[\p{L}\w]*/u, "atom"],
];

const CODE: Patterns = [
  [/^\.[a-z_]\w*/, "variableName"],
  [
    /^(after|allow|as|ask|at|before|break|continue|else|end|fail|fire|for|from|give|if|let|per|repeat|require|run|say|silently|stop|then|ungated|unless|where|with)\b/,
    "keyword",
  ],
  [/^(and|carries|div|has|in|lacks|mod|not|of|or|self|this|my|it)\b/, "keyword"],
  [/^(true|false|none)\b/, "bool"],
  [/^[A-Za-z_]\w*(?=\()/, "labelName"],
  [/^[A-Z]\w*/, "atom"],
  [/^\d+(\.\d+)?\b/, "number"],
];

const MESSAGE: Patterns = [
  [/^\{[^}#]*\}/, "labelName"],
  [/^[^#{]+/, "string"],
];

const PROSE: Patterns = [[/^[^#]+/, "string"]];

function firstMatch(stream: StringStream, patterns: Patterns): string | null {
  for (const [pattern, token] of patterns) if (stream.match(pattern)) return token;
  // A word is passed over whole, so that its end is not taken for another word.
  if (!stream.match(/^[\p{L}\w]+/u)) stream.next();
  return null;
}

function isFirstInLine(stream: StringStream): boolean {
  return stream.pos <= stream.string.search(/\S/);
}

const languageData = { commentTokens: { line: "#" } };

/** For PBS files, scenarios and settings. */
export const records = StreamLanguage.define({
  startState: () => ({ values: VALUES }),
  token(stream, state) {
    if (stream.sol()) state.values = VALUES;
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    if (isFirstInLine(stream)) {
      if (stream.match(/^\[[^\]#]*\]?/)) return "heading";
      if (stream.match(/^[\w-]+(?=\s*=)/)) {
        if (PROSE_KEY.test(stream.current())) state.values = PROSE;
        return "propertyName";
      }
    }
    return stream.eat("=") ? null : firstMatch(stream, state.values);
  },
  languageData,
});

export const rules = StreamLanguage.define({
  startState: () => ({ isInMessages: false, values: CODE, afterEquals: CODE }),
  token(stream, state) {
    if (stream.sol()) state.values = state.isInMessages ? MESSAGE : CODE;
    if (stream.match(/^#.*/)) return "comment";
    if (stream.sol() && stream.match(/^\[[^\]#]*\]?/)) {
      state.isInMessages = /^\[(Messages|Traits)\b/.test(stream.current());
      return "heading";
    }
    if (stream.sol() && stream.match(/^\w+/)) {
      const key = stream.current();
      if (/^(Get|Do|Alias|Added|Replaces)$/.test(key)) state.isInMessages = false;
      state.values = CODE;
      if (state.isInMessages) state.afterEquals = MESSAGE;
      else state.afterEquals = key === "Inert" ? PROSE : CODE;
      return "propertyName";
    }
    if (stream.eat("=")) {
      state.values = state.afterEquals;
      return null;
    }
    return stream.eatSpace() ? null : firstMatch(stream, state.values);
  },
  languageData,
});
