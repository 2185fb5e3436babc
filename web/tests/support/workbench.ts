// The fixture of every test: the built file, opened from disk in Chromium, with the network refused.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import AxeBuilder from "@axe-core/playwright";
import { test as base, type BrowserContext, chromium, expect, type Page } from "@playwright/test";

import { changeAddress, recordNotices, watchElements } from "./in-page";

export { expect };

const ROOT = resolve(import.meta.dirname, "../../..");
const PAGE = process.env.WORKBENCH ?? join(ROOT, "web/dist/rulepack.html");
const PROGRAM = process.env.RULEPACK ?? join(ROOT, "target/release/rulepack");
const CHROMIUM = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

/** What the page shows while an answer is on its way. */
const BUSY = "[aria-busy=true], .loading";

export const DEMO = join(ROOT, "data/demo");
export const LANGUAGES = ["en", "es"] as const;
export type Language = (typeof LANGUAGES)[number];

/** The folder of one of the real games in `PBS_CORPUS`. Without that, the test is skipped. */
export function corpusGame(name: string): string {
  const corpus = process.env.PBS_CORPUS;
  base.skip(corpus === undefined, "PBS_CORPUS names no folder of real games");
  const game = resolve(corpus ?? "", name);
  expect(existsSync(game), `${game} exists`).toBe(true);
  return game;
}

/** What the command line prints with `--format json`. */
export function commandLine(...args: string[]) {
  const run = spawnSync(PROGRAM, [...args, "--format", "json"], { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (!run.stdout) throw new Error(`rulepack ${args.join(" ")}: ${run.error?.message ?? run.stderr}`);
  return JSON.parse(run.stdout);
}

export class Workbench {
  language: Language = "en";

  constructor(
    readonly page: Page,
    private readonly scratch: string,
  ) {}

  /** The text for the language that the page is in. */
  t = <Text>(english: Text, spanish: Text): Text => (this.language === "es" ? spanish : english);

  async speak(language: Language) {
    await this.page.getByRole("combobox", { name: this.t("Language", "Idioma") }).selectOption(language);
    this.language = language;
  }

  /** A copy of a game that the test may change, with `files` written over it. */
  copyOf(game: string, files: Record<string, string | Uint8Array> = {}): string {
    const copy = join(mkdtempSync(join(this.scratch, "game-")), basename(game));
    cpSync(game, copy, { recursive: true });
    for (const [path, contents] of Object.entries(files)) {
      mkdirSync(dirname(join(copy, path)), { recursive: true });
      writeFileSync(join(copy, path), contents);
    }
    return copy;
  }

  /** The first page, in another tab of the same browser. */
  async inAnotherTab(): Promise<Workbench> {
    const page = await this.page.context().newPage();
    await page.goto(pathToFileURL(PAGE).href);
    return new Workbench(page, this.scratch);
  }

  async openDemo() {
    await this.page.getByRole("button", { name: this.t("Try the demo", "Probar la demo") }).click();
    await this.opened();
  }

  /** Drops a folder on the page, as the system does. The page gets a real handle, and can save to it. */
  async drop(folder: string) {
    await expect(this.page.locator(".drop-zone")).toBeVisible();
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", { type, x: 640, y: 300, data });
    }
    await session.detach();
  }

  /** Opens a game's folder, after closing any game that is open. */
  async open(folder: string) {
    const close = this.page.getByRole("button", { name: this.t("Open another game", "Abrir otro juego") });
    if (await close.isVisible()) await close.click();
    await this.drop(folder);
    await this.opened();
  }

  async opened() {
    await expect(this.screens()).toBeVisible();
  }

  screens() {
    return this.page.getByRole("navigation", { name: this.t("Screens", "Pantallas") });
  }

  /** Goes to a place, such as `dex/species/REEDLET`, as the address bar would. */
  async go(place: string) {
    await this.page.evaluate(changeAddress, `#/${place}`);
  }

  /** Waits until the game has been checked, and no part of the screen says that it is out of date. */
  async settled() {
    await expect(this.page.locator(BUSY)).toHaveCount(0);
  }

  /** Waits for a notice with this text to have been shown since the last one that was expected. */
  async expectNotice(text: string) {
    const shown = () => this.page.evaluate(() => window.noticesShown);
    await expect.poll(shown).toContainEqual(expect.stringContaining(text));
    await this.page.evaluate(() => (window.noticesShown = []));
  }

  /** Chooses in a `Picker`, with the keyboard. */
  async pick(label: string, name: string, within = this.page.locator("body")) {
    const field = within.getByRole("combobox", { name: label, exact: true });
    await field.fill(name);
    await expect(within.getByRole("option", { selected: true, name }).first()).toBeVisible();
    await field.press("Enter");
  }

  /** Saves to the folder, and waits until that is done. */
  async save() {
    const button = this.page
      .getByRole("banner")
      .getByRole("button", { name: this.t("Save", "Guardar"), exact: true });
    await button.click();
    await expect(button).toBeDisabled();
  }

  /** Fails if axe finds a serious fault in the page, once that is at rest. */
  async expectAccessible() {
    const results = await this.auditAtRest();
    const serious = results.violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const faults = serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`);
    expect(faults).toEqual([]);
  }

  /** Axe reads the page in many steps. If the page changed between them, the result is void, whether good or bad. */
  private async auditAtRest() {
    for (;;) {
      await this.settled();
      const watch = await this.page.evaluateHandle(watchElements);
      const wasBusy = (await this.page.locator(BUSY).count()) > 0;
      const results = await new AxeBuilder({ page: this.page })
        .setLegacyMode()
        .options({ resultTypes: ["violations"] })
        .analyze();
      const hasChanged = await watch.evaluate((watching) => watching.stop());
      if (!wasBusy && !hasChanged) return results;
    }
  }
}

/** A browser with a profile of its own, in which the user has already let pages write to the folders given to them. */
function launch(profile: string): Promise<BrowserContext> {
  const allowed = { "file:///*,*": { setting: 1 } };
  const exceptions = { file_system_read_guard: allowed, file_system_write_guard: allowed };
  mkdirSync(join(profile, "Default"), { recursive: true });
  writeFileSync(
    join(profile, "Default/Preferences"),
    JSON.stringify({ profile: { content_settings: { exceptions } } }),
  );
  return chromium.launchPersistentContext(profile, {
    executablePath: CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
    offline: true,
    locale: "en-GB",
    // Axe would measure the contrast of a colour that is halfway to another.
    reducedMotion: "reduce",
    viewport: { width: 1280, height: 720 },
  });
}

export const test = base.extend<{ workbench: Workbench }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  workbench: async ({}, use) => {
    const scratch = mkdtempSync(join(tmpdir(), "workbench-"));
    const context = await launch(join(scratch, "profile"));
    const faults: string[] = [];
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on(
      "request",
      (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()),
    );
    const page = context.pages()[0] ?? (await context.newPage());
    await page.addInitScript(recordNotices);
    await page.goto(pathToFileURL(PAGE).href);
    await use(new Workbench(page, scratch));
    await context.close();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    expect(faults, "errors in the console, and requests to a network").toEqual([]);
  },
  page: ({ workbench }, use) => use(workbench.page),
});
