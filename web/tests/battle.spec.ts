import type { Locator, Page } from "@playwright/test";

import { commandLine, corpusGame, DEMO, expect, LANGUAGES, test, type Workbench } from "./support/workbench";

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const place = (part: string, query: Record<string, string>) => `battle/${part}?${new URLSearchParams(query)}`;

interface Damage {
  knockout: number;
  normal: { min: number; max: number };
}

async function expectDamage({ page, language, t }: Workbench, { normal, knockout }: Damage) {
  const range = [...new Set([normal.min, normal.max])].map((hp) => hp.toLocaleString(language)).join("–");
  const chance = knockout.toLocaleString(language, { style: "percent", maximumFractionDigits: 2 });
  await expect(page.locator("[data-figure=damage]")).toHaveText(`${range} ${t("HP", "PS")}`);
  await expect(page.locator("[data-figure=knockout]")).toHaveText(chance);
}

/** The replay on the page has the command line's sentences, and ends with its HP. */
async function expectReplay({ page, language }: Workbench, ...args: string[]) {
  const { log } = commandLine("--lang", language, "battle", "watch", ...args, "--policy", "trainer");
  const sentences = log.flatMap((round: { events: { text?: string }[] }) =>
    round.events.flatMap((event) => event.text ?? []),
  );
  await page.getByRole("slider").press("End");
  await expect(page.getByRole("log").locator("li:not(.soft)")).toHaveText(sentences);
  for (const [index, where] of [".battle-near", ".battle-far"].entries()) {
    const { active, party } = log.at(-1).state.sides[index];
    const standing = active.flatMap((one: { party: number } | null) => (one ? [party[one.party]] : []));
    const bars = page.locator(`${where} .battle-hp`).filter({ hasNotText: /^0\// });
    await expect(bars).toHaveText(standing.map((one: Record<string, number>) => `${one.hp}/${one.max_hp}`));
  }
}

/** Presses the first button that is allowed, or skips ahead, until `ending` is there. */
async function playOn(page: Page, ending: Locator) {
  const controls = page.locator(".battle-controls[aria-busy=false]");
  while (!(await ending.isVisible())) {
    // Finding and pressing are one step, since the button that skips goes away by itself.
    await controls.evaluate((section) => {
      const allowed = ".battle-buttons button[aria-disabled=false], .battle-ending > button";
      section.querySelector<HTMLElement>(allowed)?.click();
    });
  }
}

/** Runs in the page. It presses the replay's main button as the second line comes, and notes what that said. */
function pressAtSecondLine() {
  const pressed = { label: "" };
  const observer = new MutationObserver(() => {
    const main = document.querySelector<HTMLElement>(".battle-transport .primary");
    if (!main || document.querySelectorAll("[role=log] li").length < 2) return;
    observer.disconnect();
    pressed.label = main.textContent;
    main.click();
  });
  observer.observe(document.body, { subtree: true, childList: true });
  return pressed;
}

for (const language of LANGUAGES) {
  test(`works out damage, plays a battle and watches one (${language})`, async ({ workbench, page }) => {
    const { t } = workbench;
    await workbench.speak(language);
    await workbench.openDemo();
    await workbench.go("battle");

    const attacker = region(page, t("Attacker", "Atacante"));
    const defender = region(page, t("Defender", "Defensor"));
    await workbench.pick(t("Species", "Especie"), "Boxhare", attacker);
    await workbench.pick(t("Item", "Objeto"), "Leech Pearl", attacker);
    await workbench.pick(t("Species", "Especie"), "Piplover", defender);
    await workbench.pick(t("Move", "Movimiento"), "Chop");
    await expectDamage(workbench, commandLine("damage", DEMO, "BOXHARE@LIFEORB", "CHOP", "PIPLOVER"));
    const explanation = region(page, t("Explanation", "Explicación"));
    await expect(explanation.getByRole("row", { name: "Leech Pearl" })).toContainText(t("× 1.3", "× 1,3"));

    await workbench.pick(
      t("Or take it from a trainer", "O tómalo de un entrenador"),
      "Sable: Surgeel",
      defender,
    );
    await attacker.locator("summary").click();
    await attacker
      .getByLabel(/: (Stage|Cambio)$/)
      .first()
      .fill("2");
    await attacker.getByLabel(t("Level", "Nivel"), { exact: true }).fill("40");
    const member = "SURGEEL@LIFEORB, nature GENTLE, ivs 25, evs 75";
    const raised = ["BOXHARE@LIFEORB, level 40", "CHOP", member, "--attacker-stages", "ATTACK=2"];
    await expectDamage(workbench, commandLine("damage", DEMO, ...raised));
    await workbench.expectAccessible();
    await attacker.getByLabel(t("Level", "Nivel"), { exact: true }).fill("999");
    await expect(page.getByRole("alert")).toContainText("100");

    await page.getByRole("link", { name: t("Play", "Jugar"), exact: true }).click();
    await workbench.pick(t("Trainer", "Entrenador"), "Sable", region(page, t("You", "Tú")));
    await workbench.pick(t("Trainer", "Entrenador"), "Osric", region(page, t("Your foe", "Tu rival")));
    await page.getByLabel(t("Format", "Formato")).selectOption("2");
    await page.getByLabel(t("Seed", "Semilla")).fill("4");
    await button(page, t("Start the battle", "Empezar el combate")).click();
    await page.getByRole("combobox", { name: t("Speed", "Velocidad") }).selectOption("fast");
    const choice = region(page, t("Your choice", "Tu decisión"));
    const log = page.getByRole("log");
    await button(page, t("Bag", "Bolsa")).click();
    await choice.getByRole("button").first().press("Enter");
    await expect(choice.getByRole("status")).not.toBeEmpty();
    await page.keyboard.press("Escape");
    // The keyboard alone chooses a move and its target for one slot, and a switch for the other.
    await choice.getByRole("button", { name: "Snap" }).press("Enter");
    await expect(choice.getByRole("button", { name: "Brinotter" })).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(choice.getByRole("heading")).toContainText("Surgeel");
    await button(page, t("Switch", "Cambiar")).press("Enter");
    await expect(choice.getByRole("button", { name: "Wrackwyrm" })).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(log).toContainText(t("Tidereeve uses Snap", "Tidereeve usa Snap"));
    await expect(page.locator(".battle-near")).toContainText("Wrackwyrm");
    await expect(choice.getByRole("heading")).toBeVisible();
    await workbench.expectAccessible();

    const soFar = await log.getByRole("listitem").allTextContents();
    await workbench.go("breeding");
    await workbench
      .screens()
      .getByRole("link", { name: t("Battle", "Combate") })
      .click();
    await expect(log.getByRole("listitem")).toHaveText(soFar);
    await button(page, t("Undo", "Deshacer")).click();
    await expect(log).not.toContainText("Snap");

    const replay = page.getByRole("link", { name: t("Watch the replay", "Ver la repetición") });
    await playOn(page, replay);
    const played = await log.getByRole("listitem").allTextContents();
    await replay.click();
    await page.getByRole("slider").press("End");
    await expect(log.getByRole("listitem")).toHaveText(played);

    await page.getByRole("link", { name: t("Change the teams", "Cambiar los equipos") }).click();
    await workbench.pick(
      t("Trainer", "Entrenador"),
      "Alder",
      region(page, t("Second side", "Segundo bando")),
    );
    // The replay runs by itself, and could be over before a click from here arrives.
    const pressed = await page.evaluateHandle(pressAtSecondLine);
    await button(page, t("Watch the battle", "Ver el combate")).click();
    await expect(button(page, t("Play", "Reproducir"))).toBeVisible();
    expect(await pressed.jsonValue()).toEqual({ label: t("Pause", "Pausa") });
    await expect(log.getByRole("listitem")).toHaveCount(2);
    await expectReplay(workbench, DEMO, "Sable", "Alder", "--seed", "4", "--size", "2");
    await page.getByRole("slider").press("Home");
    await button(page, t("Next line", "Línea siguiente")).click();
    await expect(log.getByRole("listitem")).toHaveCount(2);
    await expect(page).toHaveURL(/at=1\b/);
    await button(page, t("Next round", "Turno siguiente")).click({ clickCount: 2 });
    await expect(page.locator(".battle-weighed")).toContainText("%");
    await workbench.expectAccessible();
  });
}

test("a team of one's own takes its Mega form, and catches a wild creature", async ({ workbench, page }) => {
  const game = workbench.copyOf(DEMO, {
    "PBS/pokemon_forms_mega.txt": "[BOXHARE,1]\nFormName = Mega\nMegaStone = LEFTOVERS\nTypes = FIRE\n",
  });
  await workbench.open(game);
  await workbench.go("battle/play");
  await region(page, "You").getByRole("button", { name: "Your own team" }).click();
  const text = page.getByRole("dialog").getByRole("textbox");
  await text.fill("Boxhair");
  await expect(page.getByRole("alert")).toContainText("did you mean Boxhare?");
  await text.fill("<b>Bo</b> (Boxhare) @ LEFTOVERS\nLevel: 60\n- Grumble\n");
  await button(page, "Use this team").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await workbench.pick("More items for your bag", "Silver Snare");
  await button(page, "Wild").click();
  await page.getByLabel("Seed").fill("1");
  await workbench.expectAccessible();
  await button(page, "Start the battle").click();

  await page.getByRole("combobox", { name: "Speed" }).selectOption("fast");
  await button(page, "Mega Evolution").click();
  await page.getByRole("button", { name: "Grumble" }).click();
  await expect(page.locator(".battle-near .battle-plate")).toContainText("<b>Bo</b>");
  await expect(page.locator(".battle-near .type-badge")).toHaveText(["Flame"]);
  await expect(button(page, "Bag")).toBeVisible();
  await expect(button(page, "Mega Evolution")).toBeHidden();
  await button(page, "Bag").click();
  await page.getByRole("button", { name: "Silver Snare" }).click();
  await expect(page.getByRole("log")).toContainText("It ends in a capture.");
});

test("damage and a seeded battle equal the command line's on real games", async ({ workbench }) => {
  for (const name of ["essentials-21.1", "garnet", "essentials-esp-16.2"]) {
    const game = corpusGame(name);
    await workbench.open(game);
    const meeting = {
      attacker: "CHARIZARD, level 44, item CHARCOAL",
      move: "FIREBLAST",
      defender: "VENUSAUR",
    };
    await workbench.go(place("damage", { ...meeting, weather: "Rain", double: "1" }));
    const args = [...Object.values(meeting), "--weather", "Rain", "--double"];
    await expectDamage(workbench, commandLine("damage", game, ...args));

    const { trainers } = commandLine("battle", "trainers", game);
    const [first, second] = trainers.slice(-2).map((trainer: { id: string }) => trainer.id);
    await workbench.go(place("replay", { first, second, seed: "7", at: "1" }));
    await expectReplay(workbench, game, first, second, "--seed", "7");
  }
});
