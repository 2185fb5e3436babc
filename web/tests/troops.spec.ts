import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import { commandLine, DEMO, expect, LANGUAGES, test } from "./support/workbench";

const TABLE = "PBS/attack_types.txt";

/** A troop that rolls its damage, so that the seed matters. */
const GAMBLER = `[GAMBLER]
Name = Gambler
HitPoints = 400
Damage = 5
MaxDamage = 45
AttackRate = 1
Range = 1
MoveSpeed = 3
Cost = 100
AttackType = Normal
ArmorType = Heavy
`;

/** The whole numbers in each row of some tables, in any language. */
function figuresOf(page: Page, rows: string) {
  return page.locator(rows).evaluateAll((all) =>
    all.map((row) => {
      const texts = [...row.querySelectorAll("td.figure")].flatMap((cell) => cell.textContent.split("/"));
      return texts.map((text) => Number(text.replace(/\D/g, "")));
    }),
  );
}

async function expectCounters(page: Page, game: string) {
  const counters: { break_even: number | null }[] = commandLine(
    "troops",
    "counters",
    game,
    "CRAGHAWK:10",
  ).counters;
  const fewest = counters.flatMap(({ break_even }) => (break_even === null ? [] : String(break_even)));
  await expect(page.locator(".troops-counters b")).toHaveText(fewest);
  return fewest;
}

for (const language of LANGUAGES) {
  test(`a change to the attack table moves the counters, and edits one line (${language})`, async ({
    workbench,
    page,
  }) => {
    const { t } = workbench;
    const written = readFileSync(join(DEMO, TABLE), "utf8")
      .replace("[Pierce]\n", "[Pierce]\nLight = 175\n")
      .replaceAll("\n", "\r\n");
    const game = workbench.copyOf(DEMO, { [TABLE]: written });
    await workbench.speak(language);
    await workbench.open(game);
    await workbench.go("troops");

    const cells = page.getByRole("grid").getByRole("textbox");
    const table: Record<string, Record<string, number>> = commandLine("troops", "table", game).table;
    await expect
      .poll(() =>
        cells.evaluateAll((fields) => fields.map((field) => Number((field as HTMLInputElement).value))),
      )
      .toEqual(Object.values(table).flatMap(Object.values));
    await page.getByRole("combobox", { name: t("Enemy", "Enemigo") }).selectOption("CRAGHAWK");
    const before = await expectCounters(page, game);

    await cells.first().focus();
    for (const key of ["ArrowRight", "ArrowDown", "ArrowLeft"]) await page.keyboard.press(key);
    const pierceOnLight = cells.nth(Object.keys(table.Normal ?? {}).length);
    await expect(pierceOnLight).toBeFocused();
    await page.keyboard.type("lots\n");
    await expect(page.locator(".notice.error")).toContainText("lots");
    await expect(pierceOnLight).toHaveValue("175");
    await page.keyboard.type(t("37.5\n", "37,5\n"));
    await expect(pierceOnLight).toHaveAttribute("title", t("weak", "débil"));

    const edited = written.replace("Light = 175", "Light = 37.5");
    expect(await expectCounters(page, workbench.copyOf(game, { [TABLE]: edited }))).not.toEqual(before);
    await expect(page.locator(".troops-counters")).toContainText(`${t("was", "antes")} ${before[0]}`);
    await workbench.expectAccessible();
    expect(readFileSync(join(game, TABLE), "utf8")).toBe(written);
    await workbench.save();
    expect(readFileSync(join(game, TABLE), "utf8")).toBe(edited);
  });
}

test("the bestiary and the match-ups lead to fights, which are those of the command line", async ({
  workbench,
  page,
}) => {
  const game = workbench.copyOf(DEMO, { "PBS/troops_more.txt": GAMBLER });
  await workbench.open(game);
  await workbench.go("troops/bestiary");
  await page.getByRole("searchbox").fill("gamb");
  await expect(page.getByRole("region", { name: "Gambler" })).toContainText("5–45");
  await workbench.expectAccessible();
  await page.getByRole("link", { name: "Send to a fight" }).click();

  const first = page.getByRole("region", { name: "Army 1" });
  await first.getByRole("button", { name: "Add a troop" }).click();
  await first.getByRole("combobox", { name: "Troop 2" }).selectOption("HARPOONER");
  await first.getByRole("spinbutton", { name: "Number of Harpooner" }).fill("2");
  await page.getByRole("region", { name: "Army 2" }).getByRole("combobox").selectOption("REAVER");
  const results = [];
  for (const seed of ["7", "8"]) {
    await page.getByRole("spinbutton", { name: "Seed" }).fill(seed);
    const fight = commandLine(
      "troops",
      "fight",
      game,
      "--army",
      "GAMBLER:10,HARPOONER:2",
      "--army",
      "REAVER:10",
      "--seed",
      seed,
    );
    const squads: Record<string, number>[] = fight.armies.flat();
    const keys = ["survivors", "count", "hp", "kills", "damage", "extra_damage"];
    const expected = squads.map((squad) => keys.map((key) => Math.round(squad[key] ?? NaN)));
    await expect.poll(() => figuresOf(page, ".troops-result tbody tr")).toEqual(expected);
    await expect(page.locator(".troops-headline")).toContainText(
      `Army ${fight.winner + 1} wins after ${Number(fight.seconds.toFixed(1))} s`,
    );
    results.push(expected);
  }
  expect(results[0]).not.toEqual(results[1]);
  await workbench.expectAccessible();

  await workbench.speak("es");
  await workbench.go("troops/matchups?troop=REAVER&foe=DOCKGUARD");
  const margin = commandLine("troops", "report", game).margins.REAVER.DOCKGUARD;
  await expect(page.getByRole("gridcell", { selected: true })).toContainText(
    String(Math.round(100 * Math.abs(margin))),
  );
  const hit = commandLine("troops", "hit", game, "REAVER", "DOCKGUARD");
  await expect(page.getByText(`${hit.damage.toFixed(2).replace(".", ",")} de daño`)).toBeVisible();
  await expect(page.getByText(`${hit.kill.hits} golpes para matar`).first()).toBeVisible();
  await workbench.expectAccessible();
  await page.getByRole("link", { name: "Ver su combate" }).click();
  await expect(page.locator(".troops-headline")).toContainText(`El ejército ${margin > 0 ? 1 : 2} gana`);

  const enemies = page.getByRole("region", { name: "Ejército 2" }).getByRole("spinbutton");
  await enemies.fill("30");
  await page.getByRole("button", { name: "Mínimo del ejército 1 para ganar" }).click();
  const fewest = commandLine(
    "troops",
    "fight",
    game,
    "--army",
    "REAVER",
    "--army",
    "DOCKGUARD:30",
    "--break-even",
  ).break_even;
  await expect(page.getByRole("region", { name: "Ejército 1" }).getByRole("spinbutton")).toHaveValue(
    String(fewest),
  );
});

test("a game with no troops says so, and one with no table of its own gets a file for it", async ({
  workbench,
  page,
}) => {
  const plain = workbench.copyOf(DEMO, { "pack.txt": "Format = 1\n" });
  for (const name of ["troops", "buildings", "factions", "attack_types", "armor_types"])
    rmSync(join(plain, `PBS/${name}.txt`));
  rmSync(join(plain, "rules"), { recursive: true });
  await workbench.open(plain);
  await workbench.go("troops");
  await expect(page.getByRole("heading", { name: "This game has no troops" })).toBeVisible();
  await workbench.expectAccessible();

  const game = workbench.copyOf(DEMO);
  rmSync(join(game, TABLE));
  await workbench.open(game);
  await workbench.go("troops");
  const cell = page.getByRole("textbox", { name: "Siege on Light" });
  await cell.fill("200");
  await cell.press("Enter");
  await expect(cell).toHaveAttribute("title", "strong");
  await workbench.save();
  expect(commandLine("troops", "table", game).table.Siege).toMatchObject({ Light: 200, Fortified: 160 });
});
