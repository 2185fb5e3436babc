import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

export default defineConfig({
  plugins: [
    viteSingleFile(),
    {
      name: "name-the-page",
      enforce: "post",
      generateBundle(_, bundle): void {
        const page = bundle["index.html"];
        if (page) page.fileName = "rulepack.html";
      },
    },
  ],
  build: { reportCompressedSize: false },
});
