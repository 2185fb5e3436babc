// The page's language. Only this file knows the list of languages.
import { effect } from "@preact/signals";

import { preference } from "./app/preference";

export const LANGUAGES = { en: "English", es: "Español" } as const;
export type Language = keyof typeof LANGUAGES;

const browsersLanguage = navigator.language.startsWith("es") ? "es" : "en";
export const language = preference<Language>("language", ["en", "es"], browsersLanguage);

effect(() => {
  document.documentElement.lang = language.value;
});

/** A text in the page's language. A component that calls this is drawn again when the language changes. */
export function t(english: string, spanish: string): string {
  return language.value === "es" ? spanish : english;
}

/** A number as people write it in the page's language, with at most `decimals` decimals. */
export function number(value: number, decimals = 0): string {
  return value.toLocaleString(language.value, { maximumFractionDigits: decimals });
}

/** A change, with its sign unless it is 0. The minus is as wide as the plus. */
export function signed(value: number, decimals = 0): string {
  const options = { maximumFractionDigits: decimals, signDisplay: "exceptZero" } as const;
  return value.toLocaleString(language.value, options).replace("-", "−");
}

/** A share from 0 to 1, as a percentage. */
export function percent(share: number, decimals = 0): string {
  return share.toLocaleString(language.value, { style: "percent", maximumFractionDigits: decimals });
}

/** A number and its noun, such as "3 files". Give both forms through `t`. */
export function counted(count: number, one: string, several: string): string {
  return `${number(count)} ${count === 1 ? one : several}`;
}

/** The text without case or accents, for searching. */
export function searchable(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** What to tell the user of something that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
