import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "@playwright/test";
import { unzipSync } from "fflate";

import { holdRequests, holdWrites } from "./support/in-page";
import { DEMO, expect, LANGUAGES, test, type Workbench } from "./support/workbench";

const FILE = "PBS/items_extra.txt";

/** Windows-1252, with mixed line ends and none at the end. */
function ansi(price: string): Buffer {
  return Buffer.from(`# Poción\r\n[TONIC]\nName = Tónico\r\nPrice = ${price}\r\nPocket = 1`, "latin1");
}

function utf16(price: string): Buffer {
  return Buffer.from(`\ufeff[BALM]\r\nName = Bálsamo\r\nPocket = 1\r\nPrice = ${price}\r\n`, "utf16le");
}

/** Writes as another program does, a minute after the last write. A disk's clock may be too coarse for a test's pace. */
function changeElsewhere(path: string, bytes: Buffer) {
  const later = new Date(statSync(path).mtimeMs + 60_000);
  writeFileSync(path, bytes);
  utimesSync(path, later, later);
}

function lineOfPrice(page: Page) {
  return page.locator(".cm-line", { hasText: /^Price = / });
}

/** Types at the end of the file's `Price` line. */
async function addToPrice(workbench: Workbench, file: string, digits: string) {
  const { page } = workbench;
  await workbench.go(`editor?file=demo/${file}`);
  await expect(page.locator(".cm-content")).toContainText(file === FILE ? "[TONIC]" : "[BALM]");
  await lineOfPrice(page).click();
  await page.keyboard.press("End");
  await page.keyboard.type(digits);
  await expect(page.getByRole("banner").getByRole("link", { name: /unsaved|sin guardar/ })).toBeVisible();
}

/** Changes the price from 10 to 105, and begins a save that waits until `slowDisk` is released. */
async function beginSlowSave(workbench: Workbench) {
  const { page } = workbench;
  const game = workbench.copyOf(DEMO, { [FILE]: ansi("10") });
  await workbench.open(game);
  await addToPrice(workbench, FILE, "5");
  const slowDisk = await page.evaluateHandle(holdWrites);
  await page.keyboard.press("Control+s");
  await slowDisk.evaluate((disk) => disk.hasBegun);
  return { game, slowDisk };
}

async function downloaded(page: Page, button: string) {
  const waiting = page.waitForEvent("download");
  await page.getByRole("button", { name: button, exact: true }).click();
  const download = await waiting;
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

async function waitUntilSafeToLeave(page: Page) {
  const wouldWarn = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  await expect.poll(() => page.evaluate(wouldWarn)).toBe(false);
}

/** Reloads as a user does, who is slower than the browser's storage. */
async function reload(page: Page) {
  await waitUntilSafeToLeave(page);
  await page.reload();
}

test("edits outlive a reload and a crash, and saving changes nothing else", async ({ workbench, page }) => {
  const game = workbench.copyOf(DEMO, { [FILE]: ansi("10"), "PBS/items_wide.txt": utf16("20") });
  await workbench.open(game);
  await addToPrice(workbench, "PBS/items_wide.txt", "7");
  await addToPrice(workbench, FILE, "5");

  await reload(page);
  await workbench.expectNotice("Your unsaved edits to 2 files are back.");
  await expect(lineOfPrice(page)).toHaveText("Price = 105");
  expect(readFileSync(join(game, FILE))).toEqual(ansi("10"));

  // The crash is to come with the next edit, and not with the first check.
  await workbench.settled();
  const [worker] = page.workers();
  const ended = new Promise((resolve) => worker!.once("close", resolve));
  await worker!.evaluate(() => {
    JSON.parse = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await addToPrice(workbench, FILE, "0");
  await ended;

  await workbench.save();
  expect(readFileSync(join(game, FILE))).toEqual(ansi("1050"));
  expect(readFileSync(join(game, "PBS/items_wide.txt"))).toEqual(utf16("207"));
  await reload(page);
  await expect(lineOfPrice(page)).toHaveText("Price = 1050");
  await expect(page.getByRole("banner").getByRole("button", { name: "Save" })).toBeDisabled();
});

test("a save that cannot be made says why, and loses nothing", async ({ workbench, page }) => {
  const game = workbench.copyOf(DEMO, { [FILE]: ansi("10") });
  await workbench.open(game);
  await addToPrice(workbench, FILE, " # ♀");
  await page.keyboard.press("Control+s");
  await expect(page.locator(".notice.error")).toContainText("♀");

  for (let count = 0; count < " # ♀".length; count++) await page.keyboard.press("Backspace");
  await page.keyboard.type("1");
  await page.evaluate(() => {
    FileSystemFileHandle.prototype.createWritable = () => Promise.reject(new Error("The file is locked."));
  });
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("dialog")).toContainText("The file is locked.");
  expect((await downloaded(page, "Download the files")).bytes).toEqual(ansi("101"));
  expect(readFileSync(join(game, FILE))).toEqual(ansi("10"));
});

test("when one file cannot be written, those before it are saved and it stays unsaved", async ({
  workbench,
  page,
}) => {
  const game = workbench.copyOf(DEMO, { [FILE]: ansi("10"), "PBS/items_wide.txt": utf16("20") });
  await workbench.open(game);
  await addToPrice(workbench, "PBS/items_wide.txt", "7");
  await addToPrice(workbench, FILE, "5");
  await page.evaluate(() => {
    const create = FileSystemFileHandle.prototype.createWritable;
    // The first file is written, the second fails, and all is then well again.
    FileSystemFileHandle.prototype.createWritable = function () {
      if (this.name === "items_wide.txt") return create.call(this);
      FileSystemFileHandle.prototype.createWritable = create;
      return Promise.reject(new Error("The file is locked."));
    };
  });
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("dialog")).toContainText("The file is locked.");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("link", { name: "1 unsaved file" })).toBeVisible();
  expect(readFileSync(join(game, "PBS/items_wide.txt"))).toEqual(utf16("207"));
  expect(readFileSync(join(game, FILE))).toEqual(ansi("10"));

  await workbench.save();
  expect(readFileSync(join(game, FILE))).toEqual(ansi("105"));
});

test("a save during another saves what was typed meanwhile", async ({ workbench, page }) => {
  const { game, slowDisk } = await beginSlowSave(workbench);
  await page.keyboard.type("0");
  await page.keyboard.press("Control+s");
  await slowDisk.evaluate((disk) => disk.release());

  await expect(page.getByRole("banner").getByRole("button", { name: "Save" })).toBeDisabled();
  expect(readFileSync(join(game, FILE))).toEqual(ansi("1050"));
});

test("going back to the older text during a save is an edit", async ({ workbench, page }) => {
  const { game, slowDisk } = await beginSlowSave(workbench);
  await page.keyboard.press("Backspace");
  await workbench.settled();
  await slowDisk.evaluate((disk) => disk.release());

  await workbench.expectNotice("1 file saved.");
  await workbench.settled();
  expect(readFileSync(join(game, FILE))).toEqual(ansi("105"));
  await expect(lineOfPrice(page)).toHaveText("Price = 10");
  await workbench.save();
  expect(readFileSync(join(game, FILE))).toEqual(ansi("10"));
});

test("typing just as the folder is read again does not hide the other program's change", async ({
  workbench,
  page,
}) => {
  const game = workbench.copyOf(DEMO, { [FILE]: ansi("10") });
  await workbench.open(game);
  await workbench.go(`editor?file=demo/${FILE}`);
  await expect(lineOfPrice(page)).toHaveText("Price = 10");
  await workbench.settled();

  // A large game takes seconds to answer. Here the new worker's answers wait until the user has typed.
  changeElsewhere(join(game, FILE), ansi("99"));
  // `hello` is the last thing that the old worker is asked.
  const slowWorker = await page.evaluateHandle(holdRequests, { op: "hello", begins: "after it" } as const);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await slowWorker.evaluate((worker) => worker.hasBegun);
  await addToPrice(workbench, FILE, "5");
  await slowWorker.evaluate((worker) => worker.release());

  await page.keyboard.press("Control+s");
  await expect(page.getByRole("dialog")).toContainText(FILE);
  expect(readFileSync(join(game, FILE))).toEqual(ansi("99"));
});

test("a form's change lands on its own line, although the user has typed above it meanwhile", async ({
  workbench,
  page,
}) => {
  const game = workbench.copyOf(DEMO, { [FILE]: ansi("10") });
  const editor = `editor?file=demo/${FILE}&line=1`;
  await workbench.open(game);
  // The editor then has the file, and need not wait for the worker.
  await workbench.go(editor);
  await expect(lineOfPrice(page)).toHaveText("Price = 10");
  await workbench.go("dex/items/TONIC?tab=values");
  await page.getByLabel("Price", { exact: true }).fill("25");

  const slowWorker = await page.evaluateHandle(holdRequests, { op: "set_value", begins: "with it" } as const);
  await page.keyboard.press("Enter");
  await slowWorker.evaluate((worker) => worker.hasBegun);
  await workbench.go(editor);
  await expect(page.locator(".cm-content")).toBeFocused();
  await page.keyboard.press("Enter");
  await slowWorker.evaluate((worker) => worker.release());

  await workbench.save();
  expect(readFileSync(join(game, FILE), "latin1")).toBe(`\r\n${ansi("25").toString("latin1")}`);
});

test("the shortcut saves the value that is being typed in a form", async ({ workbench, page }) => {
  const game = workbench.copyOf(DEMO, { [FILE]: ansi("10") });
  await workbench.open(game);
  await workbench.go("dex/items/TONIC");
  await page.getByRole("link", { name: "Change values" }).click();
  const price = page.getByLabel("Price", { exact: true });
  await price.fill("25");
  await page.keyboard.press("Control+s");
  await workbench.expectNotice("1 file saved.");
  expect(readFileSync(join(game, FILE))).toEqual(ansi("25"));
  await expect(price).toBeFocused();
});

test("a first value that is being typed is saved by one click, and holds back a reload", async ({
  workbench,
  page,
}) => {
  const game = workbench.copyOf(DEMO, { [FILE]: ansi("10") });
  await workbench.open(game);
  await workbench.go("dex/items/TONIC?tab=values");
  const price = page.getByLabel("Price", { exact: true });
  await price.fill("25");
  // Playwright would wait for the button to look enabled.
  await page.getByRole("banner").getByRole("button", { name: "Save" }).click({ force: true });
  await workbench.expectNotice("1 file saved.");
  expect(readFileSync(join(game, FILE))).toEqual(ansi("25"));

  await workbench.settled();
  await price.fill("30");
  await reload(page);
  await expect(price).toHaveValue("30");
});

test("edits that would keep the game from opening are not saved", async ({ workbench, page }) => {
  const game = workbench.copyOf(DEMO);
  const before = readFileSync(join(game, "pack.txt"));
  await workbench.open(game);
  await workbench.go("editor?file=demo/pack.txt");
  await page.locator(".cm-line", { hasText: /^Extends = / }).click();
  await page.keyboard.press("End");
  await page.keyboard.type("zz");
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("dialog")).toContainText("would not open again");
  expect(readFileSync(join(game, "pack.txt"))).toEqual(before);
});

test("a tab takes in the edits of another when the user comes back to it", async ({ workbench, page }) => {
  const game = workbench.copyOf(DEMO, { [FILE]: ansi("10") });
  await workbench.open(game);
  await workbench.go(`editor?file=demo/${FILE}`);
  await expect(lineOfPrice(page)).toHaveText("Price = 10");

  const other = await workbench.inAnotherTab();
  await other.open(game);
  await addToPrice(other, FILE, "5");
  await waitUntilSafeToLeave(other.page);
  await other.page.close();
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(lineOfPrice(page)).toHaveText("Price = 105");
});

test("edits follow a game whose folder was moved", async ({ workbench, page }) => {
  const game = workbench.copyOf(DEMO, { [FILE]: ansi("10") });
  await workbench.open(game);
  await addToPrice(workbench, FILE, "5");
  await reload(page);
  await workbench.expectNotice("Your unsaved edits to 1 file are back.");

  const moved = workbench.copyOf(game);
  rmSync(game, { recursive: true });
  await workbench.open(moved);
  await workbench.save();
  expect(readFileSync(join(moved, FILE))).toEqual(ansi("105"));
});

test("with only PBS open, its files are saved, and none is made beside it", async ({ workbench, page }) => {
  const records = workbench.copyOf(join(DEMO, "PBS"), { "items_extra.txt": ansi("10") });
  await workbench.open(records);
  await workbench.go(`editor?file=${FILE}`);
  await lineOfPrice(page).click();
  await page.keyboard.type("5");
  await workbench.save();
  expect(readFileSync(join(records, "items_extra.txt"))).toEqual(ansi("105"));

  await page.getByRole("button", { name: "New file" }).click();
  await page.getByRole("dialog").getByRole("textbox").fill("mine");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Open the game's whole folder.");
});

test("a screen that broken rules stop sends the user to Problems", async ({ workbench, page }) => {
  await workbench.open(workbench.copyOf(DEMO, { "rules/broken.txt": "[Code,Broken]\nOn BasePower = (\n" }));
  await workbench.go("troops");
  await expect(page.getByRole("alert")).toContainText("The Problems screen shows them.");
});

for (const language of LANGUAGES) {
  test(`a file that changed on disk is written only after asking (${language})`, async ({
    workbench,
    page,
  }) => {
    const { t } = workbench;
    const game = workbench.copyOf(DEMO, { [FILE]: ansi("10") });
    const path = join(game, FILE);
    const dialog = page.getByRole("dialog");
    await workbench.speak(language);
    await workbench.open(game);

    await addToPrice(workbench, FILE, "5");
    changeElsewhere(path, ansi("99"));
    await page.keyboard.press("Control+s");
    await expect(dialog).toContainText(FILE);
    await workbench.expectAccessible();
    const mine = await downloaded(page, t("Download my version", "Descargar mi versión"));
    expect(mine.bytes).toEqual(ansi("105"));
    await dialog.getByRole("button", { name: t("Drop my edits", "Descartar mis cambios") }).click();
    await expect(lineOfPrice(page)).toHaveText("Price = 99");
    expect(readFileSync(path)).toEqual(ansi("99"));

    // The question is still asked if the page has read the other program's version meanwhile.
    await addToPrice(workbench, FILE, "1");
    changeElsewhere(path, ansi("42"));
    await reload(page);
    await expect(lineOfPrice(page)).toHaveText("Price = 991");
    await page.keyboard.press("Control+s");
    await dialog.getByRole("button", { name: t("Replace with mine", "Sustituir por la mía") }).click();
    await workbench.expectNotice(t("1 file saved.", "1 archivo guardado."));
    expect(readFileSync(path)).toEqual(ansi("991"));

    // With no edit here, coming back to the window shows what the other program wrote.
    changeElsewhere(path, ansi("7"));
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await expect(lineOfPrice(page)).toHaveText("Price = 7");
  });

  test(`a browser that cannot write to folders downloads the changes (${language})`, async ({
    workbench,
    page,
  }) => {
    const { t } = workbench;
    const game = workbench.copyOf(DEMO, { [FILE]: ansi("10"), "PBS/items_wide.txt": utf16("20") });
    await page.addInitScript("delete window.showDirectoryPicker");
    await page.reload();
    await workbench.speak(language);
    async function pickGame() {
      const choosing = page.waitForEvent("filechooser");
      await page.getByRole("button", { name: t("Pick the folder", "Elegir la carpeta") }).click();
      await (await choosing).setFiles(game);
      await workbench.opened();
    }
    await pickGame();

    await addToPrice(workbench, FILE, "5");
    expect(await downloaded(page, t("Download", "Descargar"))).toEqual({
      name: "items_extra.txt",
      bytes: ansi("105"),
    });

    // The user's own download, once it is in the folder, is no other program's change.
    await addToPrice(workbench, FILE, "0");
    changeElsewhere(join(game, FILE), ansi("105"));
    await reload(page);
    await pickGame();
    expect((await downloaded(page, t("Download", "Descargar"))).bytes).toEqual(ansi("1050"));

    // Such a browser must be given the folder again. The edits have waited.
    await reload(page);
    await expect(page.getByText(t("1 unsaved file", "1 archivo sin guardar"))).toBeVisible();
    changeElsewhere(join(game, FILE), ansi("99"));
    await pickGame();
    await workbench.expectNotice(t("perhaps those of another game", "quizá de otro juego"));
    await addToPrice(workbench, "PBS/items_wide.txt", "7");
    await page.keyboard.press("Control+s");
    await expect(page.getByRole("dialog")).toContainText(FILE);
    const zip = unzipSync((await downloaded(page, t("Replace with mine", "Sustituir por la mía"))).bytes);
    expect(zip).toEqual({
      [FILE]: new Uint8Array(ansi("1050")),
      "PBS/items_wide.txt": new Uint8Array(utf16("207")),
    });
    expect(readFileSync(join(game, FILE))).toEqual(ansi("99"));
  });
}
