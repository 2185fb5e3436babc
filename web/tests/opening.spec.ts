import { rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { DEMO, expect, LANGUAGES, test } from "./support/workbench";

for (const language of LANGUAGES) {
  test(`a maker opens a game, moves about and comes back to it (${language})`, async ({
    workbench,
    page,
  }) => {
    const { t } = workbench;
    await workbench.speak(language);
    await expect(page.locator("html")).toHaveAttribute("lang", language);
    await workbench.expectAccessible();

    const game = workbench.copyOf(DEMO);
    const holiday = dirname(workbench.copyOf(join(DEMO, "rules")));
    rmSync(join(holiday, "rules"), { recursive: true });
    writeFileSync(join(holiday, "beach.jpg"), "");
    await workbench.drop(holiday);
    await expect(page.getByRole("alert")).toContainText(t("no PBS files", "ni archivos PBS"));
    await workbench.drop(join(game, "pack.txt"));
    await expect(page.getByRole("alert")).toContainText(t("That is a file", "Eso es un archivo"));

    await workbench.open(game);
    const dex = workbench.screens().getByRole("link", { name: "Dex" });
    const troops = workbench.screens().getByRole("link", { name: t("Troops", "Tropas") });
    await dex.press("Enter");
    await troops.press("Enter");
    await expect(troops).toHaveAttribute("aria-current", "page");
    await page.goBack();
    await expect(dex).toHaveAttribute("aria-current", "page");

    await page.getByRole("button", { name: t("Open another game", "Abrir otro juego") }).click();
    await page.getByRole("button", { name: t("Use dark colours", "Usar colores oscuros") }).click();
    await page.reload();
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(18, 20, 23)");
    const offer = page.getByRole("button", { name: "demo", exact: true });
    await expect(offer).toBeVisible();
    await workbench.expectAccessible();
    await offer.click();
    await workbench.opened();
  });
}

test("a folder that holds one game opens as that game", async ({ workbench, page }) => {
  await workbench.open(dirname(workbench.copyOf(DEMO)));
  await expect(page).toHaveTitle("Problems · demo · rulepack");
});
