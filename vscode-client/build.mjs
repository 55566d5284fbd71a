// Usage: node build.mjs STEP...
import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, rmSync } from "node:fs";
import process from "node:process";
import { build } from "esbuild";

const forNode = { bundle: true, platform: "node", target: "node20", logLevel: "warning" };

const steps = {
  async extension() {
    await build({ ...forNode, entryPoints: ["src/extension.ts"], outdir: "dist", external: ["vscode"], minify: true });
    const page = ["src/overview/page/overview.ts", "src/overview/page/overview.css"];
    await build({ bundle: true, entryPoints: page, outdir: "dist/page", minify: true });
  },

  /** What the .vsix carries from the rest of the repository. */
  payload() {
    const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");
    rmSync("dist/wheel", { recursive: true, force: true });
    const options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--wheel-dir"];
    for (const [folder, withoutLlvm] of [["whole", ""], ["without-llvm", "1"]]) {
      const env = { ...process.env, SHADERLENS_WITHOUT_LLVM: withoutLlvm };
      execFileSync(python, ["-m", "pip", "wheel", ...options, `dist/wheel/${folder}`, ".."], { stdio: "inherit", env });
    }
    copyFileSync("../LICENSE", "LICENSE");
  },

  async tests() {
    const contents = readdirSync("test").map((name) => `import "./${name}";`).join("\n");
    await build({ ...forNode, stdin: { contents, resolveDir: "test" }, outfile: "build/tests.js" });
  },
};

for (const name of process.argv.slice(2)) await steps[name]();
