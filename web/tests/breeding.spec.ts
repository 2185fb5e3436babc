import type { Page } from "@playwright/test";

import { commandLine, corpusGame, DEMO, expect, LANGUAGES, test, type Workbench } from "./support/workbench";

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

/** The page has the chances that `breed odds` gives for these arguments. */
async function expectOdds({ page, language, t }: Workbench, ...args: string[]) {
  const odds = commandLine("breed", "odds", ...args);
  const percent = (chance: number) =>
    chance.toLocaleString(language, { style: "percent", maximumFractionDigits: 2 });
  await expect(region(page, t("The egg you want", "El huevo que buscas")).locator("strong")).toHaveText(
    percent(odds.want.chance),
  );
  const titles = {
    species: t("Species", "Especie"),
    gender: t("Gender", "Sexo"),
    ability: t("Ability", "Habilidad"),
  };
  for (const [key, title] of Object.entries(titles)) {
    const chances = Object.values<number>(odds[key]).sort((one, other) => other - one);
    await expect(region(page, title).locator(".figure")).toHaveText(chances.map(percent));
  }
  const moves = odds.move_origins.map((origin: { chance: number }) => percent(origin.chance));
  await expect(region(page, t("Moves", "Movimientos")).locator(".figure")).toHaveText(moves);
}

interface Breeder {
  species: string;
}

/** The diagram has the creatures of the command line's chain, in order. */
async function expectChain(page: Page, ...args: string[]) {
  const [{ start, steps }] = commandLine("breed", "chain", ...args).chains;
  const species = [start.species, ...start.evolves_into];
  for (const step of steps as { partner: Breeder; egg: Breeder; evolves_into: string[] }[]) {
    species.push(step.partner.species, step.egg.species, ...step.evolves_into);
  }
  const shown = () =>
    page.locator(".breeding-node a").evaluateAll((all) => all.map((a) => a.getAttribute("href")));
  await expect.poll(shown).toEqual(species.map((id) => `#/dex/species/${id}`));
}

for (const language of LANGUAGES) {
  test(`gives a pair's odds, a species' partners and a chain (${language})`, async ({ workbench, page }) => {
    const { t } = workbench;
    await workbench.speak(language);
    const firstName = t("First parent", "Primer progenitor");
    const secondName = t("Second parent", "Segundo progenitor");
    await workbench.openDemo();
    await workbench.go("breeding");

    const first = region(page, firstName);
    const wanted = region(page, t("The egg you want", "El huevo que buscas"));
    await workbench.pick(firstName, "Puddlepup");
    await first.locator("summary").click();
    await first.getByLabel("IV: ").first().fill("31");
    // It has no gender, so the usual one must not be sent for it.
    await workbench.pick(secondName, "Puttykin");
    // The answer for an earlier pair, which cannot breed, would take the next fields away.
    await workbench.settled();
    await wanted.getByRole("combobox", { name: t("Gender", "Sexo") }).selectOption("male");
    await wanted.getByRole("spinbutton").fill("1");
    await expectOdds(workbench, DEMO, "PUDDLEPUP:f,iv.HP=31", "PUTTYKIN", "--want", "gender=m,perfect=1+");
    await workbench.expectAccessible();

    await workbench.pick(secondName, "Moonhare");
    const { reason } = commandLine("--lang", language, "breed", "odds", DEMO, "PUDDLEPUP:f", "MOONHARE");
    await expect(page.getByText(reason)).toBeVisible();
    await page.getByRole("link", { name: t("Find a partner", "Buscar pareja") }).click();
    const { partners } = commandLine("breed", "partners", DEMO, "PUDDLEPUP");
    const list = page.getByRole("list", { name: t("Partners", "Parejas") });
    await expect(list.locator("a.button")).toHaveCount(partners.length);
    await page.getByRole("searchbox").fill("moonh");
    await workbench.expectAccessible();
    await list.locator("a.button").click();
    await expect(first.getByRole("combobox", { name: t("Gender", "Sexo") })).toHaveValue("male");
    await expect(region(page, t("Species", "Especie"))).toBeVisible();

    await page.getByRole("link", { name: t("Egg moves", "Movimientos huevo"), exact: true }).click();
    await expect(page.locator(".breeding-diagram")).toBeVisible();
    await page.getByRole("link", { name: "Drone" }).click();
    await expectChain(page, DEMO, "REEDLET", "DRONE");
    await expect(page.locator(".breeding-node").first()).toContainText("26");
    await page.goBack();
    await expectChain(page, DEMO, "REEDLET", "LULLABY");
    await workbench.expectAccessible();
    await page.locator(".breeding-pairing .button").first().click();
    await expectOdds(workbench, DEMO, "RIMESEAL:m,moves=LULLABY", "PUDDLEPUP:f", "--want", "move=LULLABY");
  });
}

test("odds and chains equal the command line's on real games", async ({ workbench, page }) => {
  for (const name of ["essentials-21.1", "garnet", "essentials-esp-16.2"]) {
    const game = corpusGame(name);
    await workbench.open(game);
    const first = "NIDORANfE, item EVERSTONE, nature BOLD";
    const query = new URLSearchParams({ first, second: "DITTO", want_nature: "BOLD", want_gender: "female" });
    await workbench.go(`breeding/odds?${query}`);
    await expectOdds(workbench, game, first, "DITTO", "--want", "gender=f,nature=BOLD");
    await workbench.go("breeding/chain?species=CHARMANDER");
    await expectChain(page, game, "CHARMANDER");
  }
});
