import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

import { commandLine, corpusGame, DEMO, expect, LANGUAGES, test, type Workbench } from "./support/workbench";

interface Finding {
  severity: "error" | "warning" | "note";
  message: string;
  file: string;
  line: number;
  related: { relation: string }[];
}

const MOVES = "PBS/moves.txt";
const SPECIES = "PBS/pokemon.txt";
const SEVERITIES = {
  en: { error: "Error", warning: "Warning", note: "Note" },
  es: { error: "Error", warning: "Aviso", note: "Nota" },
};

const demoText = (file: string) => readFileSync(join(DEMO, file), "utf8");

/** Every file of a game, byte for byte. */
function filesOf(game: string) {
  const files = readdirSync(game, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(game, path), readFileSync(path, "latin1")]));
}

/** The screen shows names as code, and starts a sentence with a capital. */
const plain = (message: string) => message.replaceAll("`", "").toLowerCase();

/** Reads the whole list, which draws only the rows in sight. */
async function listed({ page }: Workbench) {
  await expect(page.locator(".problems-row").first()).toBeVisible();
  return page.locator(".problems-list .long-list").evaluate(async (list) => {
    const rows: Element[] = [];
    for (let top = 0; top < list.scrollHeight; top += list.clientHeight) {
      list.scrollTop = top;
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      for (const row of list.querySelectorAll("li")) rows[Number(row.ariaPosInSet) - 1] = row;
    }
    list.scrollTop = 0;
    let file = "";
    return rows.flatMap((row) => {
      file = row.querySelector(".problems-file .clipped")?.textContent ?? file;
      const message = row.querySelector(".problems-message")?.textContent;
      const facts = [...row.querySelectorAll(".problems-facts > *")].map((fact) => fact.textContent);
      const line = Number(facts[1]?.replace(/\D/g, ""));
      const places = Number(/^([\d,.]+) (places|sitios)$/.exec(facts[2] ?? "")?.[1]?.replace(/\D/g, "") ?? 1);
      return message ? [[file, line, facts[0], places, message.toLowerCase()].join(" | ")] : [];
    });
  });
}

async function expectSameFindings(workbench: Workbench, game: string) {
  const findings: Finding[] = commandLine("check", game, "--lang", workbench.language).diagnostics;
  const expected = findings.map(({ file, line, severity, related, message }) => {
    const places = 1 + related.filter(({ relation }) => relation !== "context").length;
    const name = SEVERITIES[workbench.language][severity];
    return [relative(game, file), line, name, places, plain(message)].join(" | ");
  });
  expect(expected.length).toBeGreaterThan(2);
  await workbench.settled();
  const shown = await listed(workbench);
  expect(shown.sort()).toEqual(expected.sort());
}

for (const language of LANGUAGES) {
  test(`a maker finds, reads and fixes mistakes (${language})`, async ({ workbench, page }) => {
    const { t } = workbench;
    // A file from Windows, with a byte order mark and its own line ends.
    const soundMoves = `\uFEFF${demoText(MOVES).replaceAll("\n", "\r\n")}`;
    const game = workbench.copyOf(DEMO, {
      [MOVES]: soundMoves.replace("Type = FIRE", "Type = Fire").replace("Accuracy =", "Acuracy ="),
      [SPECIES]: demoText(SPECIES)
        .replace(/Height = (\d)\./, "Height = $1,")
        .replace(/Abilities = \w+/, "Abilities = <img src=x>"),
    });
    const flawed = filesOf(game);
    await workbench.speak(language);
    await workbench.open(game);
    await expectSameFindings(workbench, game);

    const rows = page.locator(".problems-row");
    const detail = page.getByRole("region", { name: t("The chosen finding", "El hallazgo elegido") });
    const search = page.getByRole("searchbox");
    await test.step("the list is filtered, and read with the keyboard", async () => {
      const total = await rows.count();
      await page.getByRole("button", { name: t(/^\d+ errors?$/, /^\d+ error(es)?$/) }).click();
      await expect(page.locator(".problems-row.warning")).toHaveCount(0);
      await search.fill("no such words");
      await page.getByRole("button", { name: t("Show all findings", "Mostrar todos los hallazgos") }).click();
      await expect(rows).toHaveCount(total);
      await rows.first().press("ArrowDown");
      await expect(detail.getByRole("heading", { level: 2 })).toContainText("Acuracy");
      await expect(detail.locator(".pointed mark")).toHaveText("Acuracy");
      await expect(detail.locator(".problems-explanation")).toContainText(
        commandLine("explain", "unknown-key", "--lang", language).explanation.replaceAll("`", ""),
      );
      await search.fill("<img");
      await expect(detail.locator(".pointed")).toContainText("Abilities = <img src=x>");
    });

    await test.step("a finding leads to its line, and Back leads to the finding", async () => {
      await search.fill("acuracy");
      const line = soundMoves.split("\n").findIndex((text) => text.startsWith("Accuracy =")) + 1;
      await detail.getByRole("link", { name: t("Open in the editor", "Abrir en el editor") }).click();
      await expect(page).toHaveURL(new RegExp(`#/editor.*moves\\.txt&line=${line}&column=1`));
      await expect(page.locator(".cm-content")).toBeFocused();
      await page.goBack();
      await expect(search).toHaveValue("acuracy");
    });

    await test.step("one fix is unsaved at first, and then changes only its line", async () => {
      const apply = detail.getByRole("button", { name: t("Apply this fix", "Aplicar esta corrección") });
      await expect(detail.locator(".added .line-text")).toHaveText(/^Accuracy = \d+$/);
      await workbench.expectAccessible();
      await apply.click();
      await expect(rows).toHaveCount(0);
      await page
        .getByRole("button", { name: t("Undo the last fix", "Deshacer la última corrección") })
        .click();
      await apply.click();
      await expect(rows).toHaveCount(0);
      expect(filesOf(game)).toEqual(flawed);
      await workbench.save();
      expect(filesOf(game)).toEqual({
        ...flawed,
        [MOVES]: flawed[MOVES]?.replace("Acuracy =", "Accuracy ="),
      });
    });

    await test.step("the safe fixes are those of the command line", async () => {
      const twin = workbench.copyOf(game);
      commandLine("check", twin, "--fix");
      await search.fill("");
      await page
        .getByRole("button", { name: t("Review the safe fixes", "Revisar las correcciones seguras") })
        .click();
      const dialog = page.getByRole("dialog");
      await expect(dialog.locator(".added .line-text")).toHaveText(["Type = FIRE", /^Height = \d\.\d+$/]);
      await workbench.expectAccessible();
      await dialog.getByRole("button", { name: t("Apply 2 changes", "Aplicar 2 cambios") }).click();
      await expect(rows).toHaveCount(1);
      await workbench.save();
      expect(filesOf(game)).toEqual(filesOf(twin));
      expect(readFileSync(join(game, MOVES), "utf8")).toBe(soundMoves);
    });
  });
}

test("a sound game leads on, and says which rules apply and which effects they lack", async ({
  workbench,
  page,
}) => {
  await workbench.openDemo();
  await expect(page.getByRole("heading", { name: "No problems in" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Browse the dex" })).toHaveAttribute("href", "#/dex");
  await workbench.expectAccessible();

  const game = workbench.copyOf(DEMO, {
    "PBS/moves_more.txt":
      "[ODDITY]\nName = Oddity\nType = NORMAL\nCategory = Status\nFunctionCode = NobodyWroteThis\n",
  });
  await workbench.open(game);
  await page.getByRole("link", { name: "Rule sets" }).click();
  const layers: { name: string }[] = commandLine("rules", "show", game).layers;
  await expect(page.locator(".problems-layers b")).toHaveText(layers.map(({ name }) => name));
  await workbench.expectAccessible();

  await workbench.speak("es");
  await page.getByRole("link", { name: "Efectos que faltan" }).click();
  const { covered, total } = commandLine("coverage", game).totals.moves;
  await expect(page.locator(".problems-totals label").first()).toContainText(`${covered} de ${total}`);
  await expect(
    page.getByRole("region", { name: "NobodyWroteThis" }).getByRole("link", { name: "ODDITY" }),
  ).toBeVisible();
  await workbench.expectAccessible();

  // Starting a rule does not pass for having written it.
  await page.getByRole("button", { name: "Escribir su regla" }).click();
  await expect(page).toHaveURL(/#\/editor.*effects\.txt/);
  await workbench.save();
  expect(readFileSync(join(game, "rules/effects.txt"), "utf8")).toContain("[Code,NobodyWroteThis]");
  expect(commandLine("coverage", game).gaps).toHaveLength(1);
});

test("the findings of real games are those of the command line", async ({ workbench, page }) => {
  for (const name of ["garnet", "essentials-esp-20.1", "tectonic"]) {
    const game = corpusGame(name);
    await workbench.open(game);
    await expectSameFindings(workbench, game);
  }

  // Advice about the settings comes with a way to them, although this game has no such file yet.
  await page.getByRole("searchbox").fill("rulepack.txt");
  await page.getByRole("button", { name: "Open rulepack.txt" }).click();
  await expect(page).toHaveURL(/#\/editor.*rulepack\.txt/);
});
