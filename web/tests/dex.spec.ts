import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { crc32, deflateSync } from "node:zlib";

import { strFromU8, unzipSync } from "fflate";

import { commandLine, corpusGame, DEMO, expect, LANGUAGES, test, type Workbench } from "./support/workbench";

/** A grey picture. */
function png(width: number, height: number): Buffer {
  const word = (value: number) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (name: string, data: Buffer) => {
    const named = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([word(data.length), named, word(crc32(named))]);
  };
  const row = Buffer.concat([Buffer.of(0), Buffer.alloc(width, 128)]);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([word(width), word(height), Buffer.of(8, 0, 0, 0, 0)])),
    chunk("IDAT", deflateSync(Buffer.concat(Array(height).fill(row)))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** The last entry stays in sight, with fields of the same names, until the next has come. */
async function openValues(workbench: Workbench, kind: string, id: string) {
  await workbench.go(`dex/${kind}/${id}?tab=values`);
  await expect(workbench.page.getByRole("article")).toHaveAttribute("aria-busy", "false");
}

/** The dex shows a move's values and its uses as the command line gives them. */
async function expectSameAsCommandLine(workbench: Workbench, game: string, move: string) {
  const { page, t } = workbench;
  await openValues(workbench, "moves", move);
  const { fields } = commandLine("show", "move", move, game);
  for (const key of ["Name", "Power", "Accuracy", "TotalPP"]) {
    const { value } = fields.find((field: { key: string }) => field.key === key);
    await expect(page.getByLabel(key, { exact: true })).toHaveValue(String(value));
  }
  await page.getByRole("link", { name: t("What uses it", "Dónde se usa") }).click();
  const { uses } = commandLine("uses", move, game, "--kind", "move", "--lang", workbench.language);
  expect(uses.length).toBeGreaterThan(1);
  const rows = uses.slice(0, 60).map((use) => new RegExp(`${use.key}.*:${use.line}$`));
  await expect(page.getByRole("article").locator("tbody tr")).toHaveText(rows);
}

for (const language of LANGUAGES) {
  test(`a maker looks things up, and changes one line (${language})`, async ({ workbench, page }) => {
    const { t } = workbench;
    await workbench.speak(language);
    const game = workbench.copyOf(DEMO);
    await workbench.open(game);
    await workbench.go("dex");
    const entry = page.getByRole("article");
    const title = entry.getByRole("heading", { level: 2 });

    const search = page.getByRole("searchbox");
    await search.fill("nudg");
    await expect(page.getByRole("link", { name: t("Moves (1)", "Movimientos (1)") })).toBeVisible();
    await search.press("Enter");
    await expect(title).toHaveText("Nudge");
    await entry.getByRole("link", { name: "Reedlet" }).click();
    await expect(title).toHaveText("Reedlet");
    await expect(entry.getByRole("row", { name: /Fenwarden/ })).toBeVisible();
    const wild = entry.getByRole("row", { name: t(/Map 1 Grass 5 10%/, /Mapa 1 Hierba 5 10\s?%/) });
    await expect(wild).toBeVisible();
    await workbench.expectAccessible();
    await wild.getByRole("link").click();
    await expect(title).toHaveText(t("Map 1", "Mapa 1"));
    await expect(entry.getByRole("link", { name: "Piplover" })).toBeVisible();
    await page.goBack();
    await expect(title).toHaveText("Reedlet");

    await entry.getByRole("link", { name: t("Change values", "Cambiar valores") }).click();
    const catchRate = entry.getByLabel("CatchRate", { exact: true });
    await catchRate.fill("easy");
    await catchRate.press("Enter");
    await expect(entry.getByRole("alert")).toContainText(t("is not a number", "no es un número"));
    await workbench.expectAccessible();
    await entry.getByRole("button", { name: t("Put back CatchRate", "Deshacer CatchRate") }).click();
    await expect(catchRate).toHaveValue("190");
    // The second is entered before the first is done, and both are on one line.
    await entry.getByLabel("HP", { exact: true }).fill("61");
    await entry.getByLabel("ATTACK", { exact: true }).fill("62");
    await workbench.pick("Types", "Tide");
    await expect(entry.getByRole("link", { name: "Tide" })).toBeVisible();
    await workbench.save();
    const expected = readFileSync(join(DEMO, "PBS/pokemon.txt"), "utf8").replace(
      "Types = GRASS\nBaseStats = 48,50,",
      "Types = GRASS,WATER\nBaseStats = 61,62,",
    );
    expect(readFileSync(join(game, "PBS/pokemon.txt"), "utf8")).toBe(expected);

    await openValues(workbench, "trainers", "COCKLER,Wren,0");
    const second = entry.getByRole("region", { name: t("Team member 2", "Miembro 2 del equipo") });
    await second.getByLabel("Level").fill("33");
    await second.getByLabel("Level").press("Enter");
    await expect(page.getByRole("link", { name: /Wren.*Piplover 8 · Mudgrub 33/ })).toBeVisible();

    await expectSameAsCommandLine(workbench, game, "NUDGE");

    // Neither of these is right without the other.
    await openValues(workbench, "moves", "GRUMBLE");
    await entry.getByLabel("Power", { exact: true }).fill("25");
    await page.keyboard.press("Enter");
    await expect(entry.getByRole("alert")).toBeVisible();
    await workbench.pick("Category", "Special");
    await expect(page.getByRole("link", { name: /Grumble.*(Special|Especial) · 25/ })).toBeVisible();
    await expect(entry.getByRole("alert")).toBeHidden();

    await workbench.go("dex/moves/NUDGY");
    await expect(page.getByRole("alert")).toContainText("NUDGE");
    await expect(page.getByRole("alert")).toContainText(t("in moves;", "en la tabla moves;"));
  });
}

test("the game's pictures are shown, and the wiki is the command line's", async ({ workbench, page }) => {
  const species = readFileSync(join(DEMO, "PBS/pokemon.txt"), "utf8");
  const game = workbench.copyOf(DEMO, {
    "Graphics/Pokemon/Front/REEDLET.png": png(24, 24),
    "Graphics/Pokemon/Icons/reedlet.png": png(16, 8),
    "Graphics/Pokemon/Front/SEDGEHOG.png": "not a picture",
    "PBS/pokemon.txt": species.replace("Name = Reedlet", "Name = <b>Reedlet</b>"),
  });
  await workbench.open(game);
  await workbench.go("dex/species/REEDLET");
  const head = page.locator(".dex-head");
  await expect(head.getByRole("heading")).toHaveText("<b>Reedlet</b>");
  await expect(head.locator("img")).toHaveJSProperty("naturalWidth", 24);
  const list = page.getByRole("list", { name: "Species" });
  await expect(list.locator("img")).toHaveJSProperty("naturalWidth", 16);
  await list.getByRole("link", { name: "Sedgehog" }).click();
  await expect(head.locator(".stand-in")).toBeVisible();

  await page.getByRole("button", { name: "Export the wiki" }).click();
  await page.getByLabel("Title").fill("Marsh");
  await page.getByLabel("No spoilers").check();
  await workbench.expectAccessible();
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  const zipped = unzipSync(readFileSync(await (await downloading).path()));

  const site = join(game, "../site");
  commandLine("dex", game, "--out", site, "--title", "Marsh", "--no-spoilers", "--lang", "en");
  const written = readdirSync(site, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && file.name !== ".rulepack-dex")
    .map((file) => relative(site, join(file.parentPath, file.name)));
  expect(written).toContain("pictures/front-reedlet.png");
  expect(Object.keys(zipped).sort()).toEqual(written.sort());
  for (const file of written) {
    expect(strFromU8(zipped[file], true), file).toBe(readFileSync(join(site, file), "latin1"));
  }
});

test("the dex of real games agrees with the command line", async ({ workbench }) => {
  for (const name of ["essentials-21.1", "essentials-esp-16.2", "garnet"]) {
    const game = corpusGame(name);
    await workbench.open(game);
    await expectSameAsCommandLine(workbench, game, "VINEWHIP");
  }
});
