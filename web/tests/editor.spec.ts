import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

import type { Page } from "@playwright/test";

import { commandLine, corpusGame, DEMO, expect, LANGUAGES, test, type Workbench } from "./support/workbench";

const code = (page: Page) => page.locator(".cm-content");
const activeLine = (page: Page) => page.locator(".cm-activeLine");
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const tab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Editor" }).getByRole("link", { name });

/** Follows a link such as the other screens have, and waits for the cursor to be there. */
async function openAt(workbench: Workbench, file: string, line: number, column = 1) {
  const { page, t } = workbench;
  const query = new URLSearchParams({ file, line: String(line), column: String(column) });
  await workbench.go(`editor?${query}`);
  await expect(page.getByRole("region", { name: file.replace(/^[^/]*\//, "") })).toBeVisible();
  await expect(page.locator(".editor-status")).toContainText(t(`column ${column}`, `columna ${column}`));
  await expect(code(page)).toBeFocused();
}

for (const language of LANGUAGES) {
  test(`a maker types, fixes, renames, tests and reviews (${language})`, async ({ workbench, page }) => {
    const { t } = workbench;
    await workbench.speak(language);
    const game = workbench.copyOf(DEMO);
    await workbench.open(game);
    const problems = page.getByRole("list", {
      name: t("Problems in this file", "Problemas de este archivo"),
    });

    await test.step("a slip is underlined and fixed", async () => {
      await openAt(workbench, "demo/PBS/pokemon.txt", 12, 16);
      await page.keyboard.press("Delete");
      await expect(page.locator(".cm-lintRange-error")).toHaveText("OVEGROW");
      await expect(problems).toContainText("OVEGROW");
      await workbench.expectAccessible();
      await page.keyboard.press("Control+.");
      await expect(page.getByRole("dialog").getByRole("button", { name: "OVERGROW" })).toBeFocused();
      await page.keyboard.press("Enter");
      await expect(activeLine(page)).toHaveText("Abilities = OVERGROW");
      await expect(problems).toBeHidden();
    });

    await test.step("names are completed, explained and followed", async () => {
      await page.keyboard.press("End");
      await page.keyboard.type(",CHLO");
      await page.getByRole("option", { name: "CHLOROPHYLL" }).click();
      await expect(activeLine(page)).toHaveText("Abilities = OVERGROW,CHLOROPHYLL");
      await page.keyboard.press("F1");
      await expect(page.getByRole("tooltip")).toContainText("[CHLOROPHYLL]");
      await page.keyboard.press("F12");
      await page.getByRole("dialog").getByRole("link", { name: "<" }).first().click();
      await expect(page.getByText(t("Built in: read only", "Integrado: solo lectura"))).toBeVisible();
      await page.keyboard.type("x");
      await expect(activeLine(page)).toHaveText("[Ability,CHLOROPHYLL]");
      await page.goBack();
      await expect(activeLine(page)).toHaveText("Abilities = OVERGROW,CHLOROPHYLL");
      await page.keyboard.press("Control+f");
      await expect(page.getByRole("checkbox", { name: t("by word", "palabras enteras") })).toBeVisible();
      await page.keyboard.press("Escape");
    });

    await test.step("a move is renamed in every file", async () => {
      await openAt(workbench, "demo/PBS/moves.txt", 3, 3);
      await page.keyboard.press("F2");
      await page.getByLabel(t("New name", "Nombre nuevo")).fill("SHOVE");
      await page.keyboard.press("Enter");
      await expect(activeLine(page)).toHaveText("[SHOVE]");
      await page.keyboard.press("Shift+F12");
      await expect(page.getByRole("dialog").getByRole("link", { name: "PBS/pokemon.txt:14" })).toBeVisible();
      await page.keyboard.press("Escape");
      await tab(page, t("Search", "Buscar")).click();
      const search = page.getByRole("searchbox", { name: t("in all files", "en todos los archivos") });
      await search.fill("1,shove,1,grumble,5,reedlash");
      await page.getByRole("link", { name: "PBS/pokemon.txt:14" }).click();
      await expect(activeLine(page)).toContainText("Moves = 1,SHOVE,1,GRUMBLE");
    });

    await test.step("a new scenario passes, and fails once it is wrong", async () => {
      await tab(page, t("Scenarios", "Escenarios")).click();
      await button(page, t("Write a scenario", "Escribir un escenario")).click();
      await page.getByRole("textbox", { name: t("Name", "Nombre") }).fill("first");
      await page.keyboard.press("Enter");
      await expect(code(page)).toContainText("Ally = REEDLET");
      await page.getByRole("link", { name: t("Run", "Ejecutar"), exact: true }).click();
      await expect(page.getByText(t("1 passed", "1 superado"))).toBeVisible();
      await page.goBack();
      await expect(code(page)).toBeFocused();
      await page.keyboard.insertText("Expect = foe.level == 7\n");
      await page.getByRole("link", { name: t("Run", "Ejecutar"), exact: true }).click();
      await expect(page.getByRole("link", { name: "tests/first.txt:7" })).toBeVisible();
      await button(page, t("Show the battle", "Ver el combate")).click();
      await expect(page.getByRole("article")).toContainText("Reedlet");
      await workbench.expectAccessible();
    });

    await test.step("the review shows what the command line finds once it is saved", async () => {
      await workbench.go("editor/review");
      const scenario = page.getByRole("region", { name: "tests/first.txt" });
      await scenario.getByRole("button", { name: t("Discard…", "Descartar…") }).click();
      await button(page, t("Discard my edits", "Descartar mis cambios")).click();
      await expect(scenario).toBeHidden();
      const meaning = page.getByRole("region", {
        name: t("What changes in the game", "Qué cambia en el juego"),
      });
      await expect(meaning.getByRole("article").filter({ hasText: "REEDLET" }).first()).toContainText(
        "CHLOROPHYLL",
      );
      await expect(page.getByRole("region", { name: "PBS/moves.txt" })).toContainText("[SHOVE]");
      await workbench.expectAccessible();
      const shown = await meaning.getByRole("heading", { level: 3 }).allTextContents();
      await workbench.save();
      expect(shown).toEqual(commandLine("diff", DEMO, game).differences.map(({ id }) => id));
      expect(existsSync(join(game, "tests"))).toBe(false);
      await expect(page.getByText(t("Everything is saved", "Todo está guardado"))).toBeVisible();
    });
  });
}

test("each line keeps its end and each file its encoding", async ({ workbench, page }) => {
  const ansi = (text: string) => Buffer.from(text, "latin1");
  const mixed = "# uno\r\n# dos\n# añ\r\r\n# <b>stray\rreturn\r\n# cinco\n# last";
  const game = workbench.copyOf(DEMO, { "rules/mixed.txt": ansi(mixed) });
  const onDisk = () => readFileSync(join(game, "rules/mixed.txt"));
  await workbench.open(game);

  await openAt(workbench, "demo/rules/mixed.txt", 2, 6);
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("# é");
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Delete");
  await page.keyboard.press("Control+z");
  await workbench.save();
  const edited = mixed.replace("# dos\n", "# dos\n# é\n");
  expect(onDisk()).toEqual(ansi(edited));

  await openAt(workbench, "demo/rules/mixed.txt", 1, 6);
  await page.keyboard.insertText("♀");
  await page.keyboard.press("Control+s");
  await expect(page.locator(".notice")).toContainText("mixed.txt:1: the file's encoding cannot store ♀");
  await page.keyboard.press("Control+z");
  await button(page, "Change it to UTF-8").click();
  await openAt(workbench, "demo/rules/mixed.txt", 1, 3);
  await page.keyboard.insertText("♀");
  await workbench.save();
  expect(onDisk().toString()).toBe(`\uFEFF${edited.replace("uno", "♀uno")}`);
});

test("a new rule file takes no other's name, and is checked and saved", async ({ workbench, page }) => {
  const game = workbench.copyOf(DEMO);
  await workbench.open(game);
  await workbench.go("editor");
  await button(page, "New file").click();
  await page.getByRole("textbox", { name: "Name" }).fill("Troops");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("already exists");
  await workbench.expectAccessible();
  await page.getByRole("textbox", { name: "Name" }).fill("mine");
  await page.keyboard.press("Enter");
  await expect(code(page)).toBeFocused();
  await page.keyboard.insertText("[Define,Mine]\nGet loud = nonsense");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("nonsense");
  await workbench.save();
  expect(readFileSync(join(game, "rules/mine.txt"), "utf8")).toContain("Get loud = nonsense");
});

test("a real game's file shows the findings of the command line", async ({ workbench, page }) => {
  for (const name of ["garnet", "liga-suprema", "prisme"]) {
    const game = corpusGame(name);
    const findings = commandLine("check", game).diagnostics.filter(({ file }) => file.endsWith(".txt"));
    const first = findings.find(({ severity }) => severity === "error") ?? findings[0];
    const places = findings.flatMap((finding) => [
      finding,
      ...finding.related.filter(({ relation }) => relation !== "context"),
    ]);
    await workbench.open(game);
    await openAt(workbench, basename(game) + first.file.slice(game.length), first.line, first.column);
    const rows = page.getByRole("list", { name: "Problems in this file" }).getByRole("listitem");
    const inFile = places.filter(({ file }) => file === first.file);
    await expect(rows.first()).toHaveAttribute("aria-setsize", String(inFile.length));
    await expect(rows.filter({ hasText: first.message.replaceAll("`", "") }).first()).toBeAttached();
  }
});
