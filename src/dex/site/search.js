// Lists the pages whose title holds what is typed, in any case and with or without accents.
"use strict";

(() => {
  const MOST_RESULTS = 12;
  const box = document.getElementById("search");
  const results = document.getElementById("results");
  if (!(box instanceof HTMLInputElement) || !results) return;

  /** @type {(text: string) => string} */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

  /** @type {(entry: [string, string, string]) => HTMLLIElement} */
  const result = ([title, chapter, file]) => {
    const note = document.createElement("small");
    note.textContent = chapter;
    const link = document.createElement("a");
    link.href = file;
    link.append(title, note);
    const item = document.createElement("li");
    item.append(link);
    return item;
  };

  box.addEventListener("input", () => {
    const wanted = plain(box.value);
    const found = dexIndex.filter(([title]) => plain(title).includes(wanted));
    // Titles that start with the text come first, and the shortest of those before the others.
    found.sort(([a], [b]) => plain(a).indexOf(wanted) - plain(b).indexOf(wanted) || a.length - b.length);
    results.replaceChildren(...found.slice(0, MOST_RESULTS).map(result));
    results.hidden = wanted === "";
  });

  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !results.hidden) results.querySelector("a")?.click();
    if (event.key === "Escape") results.hidden = true;
  });
})();
