/** Compiles src once, for the tests and the processes that they start. Node runs that faster than Vitest or tsx would. */

import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';
import type { Plugin as VitestPlugin } from 'vitest/config';

const ROOT = fileURLToPath(new URL('../../', import.meta.url));
const SOURCE = path.join(ROOT, 'src/');

/** How the name of the temporary folder begins. */
export const COMPILED_FOLDER = 'scrapesink-compiled-';

/** Gives a test that imports from src the compiled module. */
export const importCompiled: VitestPlugin = {
  name: 'import compiled',
  enforce: 'pre',
  resolveId(id, importer = '') {
    const file = path.resolve(path.dirname(importer), id);
    const { COMPILED_MAIN } = process.env;
    if (!COMPILED_MAIN || !file.startsWith(SOURCE)) return null;
    return path.join(path.dirname(COMPILED_MAIN), path.relative(SOURCE, file).replace(/ts$/, 'js'));
  },
};

/** Each file stays a module of its own, as in dist, so that paths relative to it hold. */
const keepModules: Plugin = {
  name: 'keep modules',
  setup({ onResolve }) {
    onResolve({ filter: /./ }, ({ kind, path }) =>
      kind === 'entry-point' ? undefined : { path: path.replace(/\.ts$/, '.js'), external: true },
    );
  },
};

/** Makes `folder` look like the installed package, and returns the path of its bin. */
export async function compileSource(folder: string): Promise<string> {
  for (const name of ['package.json', 'node_modules', 'migrations', 'dist']) {
    fs.rmSync(path.join(folder, name), { force: true });
    fs.symlinkSync(path.join(ROOT, name), path.join(folder, name));
  }
  await build({
    entryPoints: [path.join(SOURCE, '**/*.ts')],
    outdir: path.join(folder, 'src'),
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'es2023',
    sourcemap: true,
    plugins: [keepModules],
  });
  return path.join(folder, 'src', 'main.js');
}
