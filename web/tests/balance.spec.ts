import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

import type { Page } from "@playwright/test";

import { EngineModule } from "../src/engine/module";
import { commandLine, corpusGame, DEMO, expect, LANGUAGES, test, type Workbench } from "./support/workbench";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const result = ({ page, t }: Workbench) => page.getByRole("region", { name: t("Result", "Resultado") });
const rows = (page: Page, table: string) =>
  page.getByRole("table", { name: table, exact: true }).locator("tbody tr");
const percent = ({ language }: Workbench, share: number, maximumFractionDigits = 0) =>
  share.toLocaleString(language, { style: "percent", maximumFractionDigits });
const printed = (command: string, game: string, rest: string, ...trainers: string[]) =>
  commandLine(command, game, ...trainers, ...rest.split(" "), "--lang", "en");

async function openTab(workbench: Workbench, tab: string, fields: Record<string, string>) {
  await workbench.go(`balance/${tab}?${new URLSearchParams(fields)}`);
  await expect(workbench.page.locator(`.tabs [aria-current][href*="/${tab}"]`)).toBeVisible();
}

/** Runs what the form asks for, and gives the report that the page then offers. */
async function run(workbench: Workbench) {
  const { page, t } = workbench;
  // The click itself marks any earlier result as busy, so that one cannot pass for the new one.
  await button(page, t("Run", "Simular")).click();
  return finished(workbench);
}

async function finished(workbench: Workbench) {
  const { page, t } = workbench;
  await expect(result(workbench)).toHaveAttribute("aria-busy", "false");
  const download = page.waitForEvent("download");
  await button(page, t("Download the figures", "Descargar las cifras")).click();
  return JSON.parse(readFileSync(await (await download).path(), "utf8"));
}

for (const language of LANGUAGES) {
  test(`a maker runs a tournament, and then one of its matches (${language})`, async ({
    workbench,
    page,
  }) => {
    const { t } = workbench;
    // The results must not depend on this.
    const workers = t("2", "1");
    await workbench.speak(language);
    await workbench.openDemo();

    await openTab(workbench, "tournament", { workers, seed: "7", level: "30" });
    await page.getByLabel(t("Battles for each pair", "Combates por pareja")).fill("4");
    const tournament = await run(workbench);
    expect(tournament).toEqual(
      printed("tournament", DEMO, "--battles 4 --seed 7 --level 30 --policy trainer"),
    );
    const [best, , third] = tournament.teams;
    await expect(rows(page, t("Ranking", "Clasificación")).first()).toContainText(`${best.rating.points} ±`);
    await workbench.expectAccessible();

    const met = tournament.matches.find(({ teams }) => teams.includes(best.id) && teams.includes(third.id));
    const wins = met.wins[met.teams.indexOf(third.id)];
    const map = page.getByRole("group", { name: t("Who beats whom", "Quién gana a quién") });
    await page.mouse.move(0, 0);
    for (const key of ["ArrowDown", "ArrowDown", "ArrowLeft"]) await map.press(key);
    await expect(page.locator(".balance-readout")).toContainText(
      t(`${third.name} against ${best.name}: ${wins} won`, `${third.name} contra ${best.name}: gana ${wins}`),
    );
    await expect(page.locator(".balance-cursor")).toHaveText(percent(workbench, (wins + met.draws / 2) / 4));
    await map.press("Enter");

    await expect(page.getByRole("combobox", { name: t("First trainer", "Primer entrenador") })).toHaveValue(
      third.name,
    );
    await page.getByText(t("More options", "Más opciones")).click();
    await page.getByLabel(t("Cores to use", "Núcleos que usar")).fill(workers);
    await page.getByLabel(t("Battles", "Combates"), { exact: true }).fill("41");
    const match = await run(workbench);
    const outOfDate = page.getByText(t("for other choices", "de otras opciones"));
    await expect(outOfDate).toBeHidden();
    await page.getByLabel(t("Battles", "Combates"), { exact: true }).fill("42");
    await page.keyboard.press("Tab");
    await expect(outOfDate).toBeVisible();
    expect(match).toEqual(
      printed("sim", DEMO, "--battles 41 --level 30 --policy trainer", third.id, best.id),
    );
    await expect(rows(page, t("Who wins", "Quién gana")).first()).toContainText(
      percent(workbench, match.win_rates[0], 1),
    );
    const watch = page.getByRole("link", { name: t(`Watch ${best.name} win`, `Ver ganar a ${best.name}`) });
    await expect(watch).toHaveAttribute("href", new RegExp(`level=30&seed=0&battle=${match.examples[1]}&`));
    await workbench.expectAccessible();
    await page.goBack();
    await expect(map).toBeVisible();
  });
}

/** Checks who does the harm in a fight, what answers it, and the assumptions. */
async function readFight(workbench: Workbench, fight) {
  const { page, t } = workbench;
  const list = page.getByRole("list", { name: t("Fights", "Combates") });
  await list.getByRole("link", { name: fight.name }).click();
  await expect(page.getByRole("article", { name: fight.name })).toBeVisible();
  const harm = rows(page, t("Who does the harm", "Quién hace el daño"));
  await expect(harm).toContainText(fight.members.map((member) => percent(workbench, member.harm)));
  const answers = rows(page, t("What answers it", "Qué le hace frente"));
  await expect(answers).toContainText(fight.answers.map((answer) => answer.species.name));
  await page.getByText(t("What these figures assume", "Qué se supone en estas cifras")).click();
  await expect(
    page.getByText(t("Every side plays as the game's AI", "Todos juegan como la IA")),
  ).toBeVisible();
  await workbench.expectAccessible();
}

test("a maker finds the spike in a game's curve (es)", async ({ workbench, page }) => {
  const trainer = (name: string, team: string) => `[COCKLER,${name}]\nLoseText = Oh.\n${team}\n`;
  const easy = (name: string, level: number) => trainer(name, `Pokemon = MUDGRUB,${level}`);
  const boss = trainer("Boss", "Pokemon = BEACONDRAKE,7\nPokemon = FENWARDEN,7");
  const game = workbench.copyOf(DEMO, { "PBS/trainers.txt": easy("Ann", 6) + boss + easy("Cy", 8) });
  await workbench.speak("es");
  await workbench.open(game);
  await openTab(workbench, "difficulty", { workers: "2", teams: "8" });
  const report = await run(workbench);
  expect(report).toEqual(printed("difficulty", game, "--teams 8"));
  await expect(page.getByText(/^Picos, .*Boss \(2\)/)).toBeVisible();
  await readFight(workbench, report.fights[0]);
  await page.getByRole("img", { name: "Curva de dificultad" }).locator(".balance-mark").click();
  await expect(page.getByRole("article")).toContainText(/Boss\s*pico/);
  await page.getByRole("link", { name: "Ver o cambiar su equipo" }).click();
  await expect(page.getByRole("heading", { name: "Cockler Boss", exact: true })).toBeVisible();
});

test("a run can be cancelled, goes on behind another screen, and compares unsaved edits", async ({
  workbench,
  page,
}) => {
  const saved = readFileSync(join(DEMO, "PBS/trainers.txt"), "utf8");
  const edited = workbench.copyOf(DEMO, { "PBS/trainers.txt": saved.replace("PIPLOVER,8", "PIPLOVER,88") });
  await workbench.open(workbench.copyOf(DEMO));
  const visitBalance = () => workbench.screens().getByRole("link", { name: "Balance" }).click();

  await openTab(workbench, "match", {
    workers: "1",
    battles: "4000000000",
    policy: "random",
    second_policy: "random",
  });
  await button(page, "Run").click();
  // This run lasts far longer than any test may. Its figure rises, and gains a forecast.
  await expect(page.locator(".balance-start").getByText(/^\d+%/)).toBeVisible();
  await expect(button(page, "Cancel")).toBeVisible();
  await workbench.expectAccessible();
  await workbench.go("problems");
  await expect(button(page, "Cancel")).toBeHidden();
  await visitBalance();
  await expect(page.getByLabel("Battles", { exact: true })).toHaveValue("4000000000");
  expect(page.workers()).toHaveLength(2);
  await button(page, "Cancel").click();
  await expect.poll(() => page.workers().length).toBe(1);
  await expect(result(workbench)).toBeHidden();

  const line = saved.split("\n").findIndex((text) => text.includes("PIPLOVER,8")) + 1;
  await workbench.go(`editor?file=demo/PBS/trainers.txt&line=${line}`);
  await expect(page.locator(".cm-content")).toBeFocused();
  await page.keyboard.press("End");
  await page.keyboard.type("8");
  await openTab(workbench, "difficulty", { workers: "1", teams: "12" });
  await workbench.pick("Trainers", "Wren");
  await expect(page.getByLabel("Compare my unsaved edits with the saved game")).toBeChecked();
  const workerEnded = new Promise((resolve) =>
    page.once("worker", (worker) => worker.once("close", resolve)),
  );
  // Starting and leaving are one step, so that the run cannot end between them.
  await button(page, "Run").evaluate((run: HTMLElement) => {
    run.click();
    location.hash = "#/editor";
  });
  await workerEnded;
  expect(page.workers()).toHaveLength(1);
  await workbench.expectNotice("Your result is ready");
  await visitBalance();
  const report = await finished(workbench);
  expect(report).toEqual(printed("difficulty", edited, "--teams 12", "Wren", "--against", DEMO));
  await expect(rows(page, "Fights that changed")).toHaveText([/Wren\s*harder\s*9 → 88/]);
  await readFight(workbench, report.fights[0]);

  await openTab(workbench, "tournament", {
    workers: "1",
    battles: "8",
    trainers: "COCKLER,Wren\nFERRYMAN,Osric",
  });
  const options = "--battles 8 --policy trainer";
  expect(await run(workbench)).toEqual(
    printed("tournament", edited, options, "Wren", "Osric", "--against", DEMO),
  );
  await expect(rows(page, "Matches")).toHaveText([/Wren against .*Osric\s*0% → 100%/]);

  await openTab(workbench, "match", {
    workers: "1",
    battles: "8",
    first: "COCKLER,Wren",
    second: "FERRYMAN,Osric",
  });
  await run(workbench);
  await expect(rows(page, "The saved game").first().getByRole("cell").nth(1)).toHaveText("0");
  await expect(rows(page, "With your edits").first().getByRole("cell").nth(1)).toHaveText("8");
  await workbench.save();
  await expect(page.getByText("You have edited or saved the game since this run")).toBeVisible();

  await openTab(workbench, "match", { workers: "1", first: "Nobody" });
  await button(page, "Run").click();
  await expect(page.getByRole("alert")).toContainText("Nobody");
});

test("real games get the command line's results", async ({ workbench, page }) => {
  const stock = corpusGame("essentials-21.1");
  await workbench.open(stock);
  await openTab(workbench, "tournament", { workers: "1", battles: "2" });
  const tournament = await run(workbench);
  expect(tournament).toEqual(printed("tournament", stock, "--battles 2 --policy trainer"));
  // With this many teams, the map is a picture.
  await page.locator("canvas").hover({ position: { x: 3, y: 3 } });
  await expect(page.locator(".balance-readout")).toHaveText(tournament.teams[0].name);

  const garnet = corpusGame("garnet");
  await workbench.open(garnet);
  const [first, second] = ["RIVAL_Tom,Tom,1", "RIVAL_Tom,Tom,2"];
  await openTab(workbench, "match", {
    workers: "1",
    battles: "12",
    first,
    second,
    policy: "greedy",
    size: "2",
  });
  const options = "--battles 12 --policy greedy,trainer --size 2";
  expect(await run(workbench)).toEqual(printed("sim", garnet, options, first, second));

  const prisme = corpusGame("prisme");
  await workbench.open(prisme);
  await openTab(workbench, "difficulty", { workers: "1", teams: "10", trainers: "GAMIN,Hugo" });
  expect(await run(workbench)).toEqual(printed("difficulty", prisme, "--teams 10", "GAMIN,Hugo"));
});

// Results cannot show this, since the interpreter plays any battle that machine code does not finish.
test("long runs are machine code, which stops only at a faulty rule", async () => {
  const engine = new EngineModule();
  const bytes = gunzipSync(readFileSync(join(import.meta.dirname, "../src/generated/engine.wasm.gz")));
  await engine.start(await WebAssembly.compile(bytes));
  const pack = join(DEMO, "../../tests/lab/pack");
  for (const file of ["pack.txt", "PBS/moves.txt", "rules/moves.txt"]) {
    engine.putFile(`pack/${file}`, readFileSync(join(pack, file)));
  }
  const counts = { returns: 0, traps: 0 };
  const counted = (entry) => (argument: bigint) => {
    counts.traps += 1;
    const given = entry(argument);
    counts.traps -= 1;
    counts.returns += 1;
    return given;
  };
  const Instance = WebAssembly.Instance;
  WebAssembly.Instance = function (module, imports) {
    const entries = Object.entries(new Instance(module, imports).exports);
    return { exports: Object.fromEntries(entries.map(([name, entry]) => [name, counted(entry)])) };
  } as never;
  const play = (move: string) => {
    const side = { party: Array(2).fill({ species: "PIPLOVER", level: 50, moves: [move] }) };
    const teams = { file: "pair", text: JSON.stringify({ sides: [side, side] }) };
    const request = {
      op: "sim",
      source: "pack",
      lineup: { teams },
      // Few battles of a slow policy are enough to be compiled.
      battles: 30,
      policy: ["random", "greedy"],
    };
    let response = "";
    engine.answer(JSON.stringify(request), (line) => (response = line));
    return JSON.parse(response).ok;
  };
  try {
    const { battles, rounds } = play("HEADLONG");
    expect(battles).toBe(30);
    // One call opens a battle, and each round takes two.
    expect(counts.returns).toBeGreaterThanOrEqual(battles + 2 * rounds);
    expect(counts.traps).toBe(0);

    const { stopped } = play("GLITCH");
    expect(stopped.count).toBe(30);
    expect(stopped.reason.en).toContain("division by zero");
    expect(counts.traps).toBeGreaterThanOrEqual(30);
  } finally {
    WebAssembly.Instance = Instance;
  }
});
