import type { Plugin } from 'vite';

/**
 * A bundler never splits one module, so the routes' few checks would put all that the forms use of valibot
 * into the home page. Under a name of its own, their copy is shaken down to those few.
 */
export function routeValibot(): Plugin {
  return {
    name: 'route-valibot',
    apply: 'build',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^valibot$/ },
      async handler(source, importer) {
        const found = importer?.endsWith('/src/routes/search.ts') && (await this.resolve(source, importer));
        return found ? { ...found, id: `${found.id}?routes` } : null;
      },
    },
  };
}
