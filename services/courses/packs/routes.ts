import { rulesSchema } from '../../../core/course/rules.ts';
import { asDownload } from '../../http/caching.ts';
import type { ApiContext } from '../../http/context.ts';
import { askedLang } from '../../http/errors.ts';
import type { Serve } from '../../http/router.ts';
import { readPack, readVersionOf } from '../stored-packs.ts';
import { readLibrary } from './choices.ts';
import * as api from './contract.ts';
import { publicArchive, wholeArchive } from './pack-archives.ts';

/** The routes that read packs. Changing one moves grades, so those routes are in services/grades/policy. */
export function packRoutes(serve: Serve, { store: { db } }: ApiContext): void {
  serve(api.getLibrary, ({ request }) => readLibrary(askedLang(request)));

  serve(api.downloadPack, async ({ scope: { assignment }, query, reply }) => {
    const archive = wholeArchive(await readVersionOf(db, assignment, query.version));
    asDownload(reply, `${assignment.slug}-pack.zip`);
    return archive;
  });

  serve(api.downloadPublicPack, async ({ scope: { assignment }, reply }) => {
    const archive = publicArchive(await readPack(db, assignment.packDigest), rulesSchema.parse(assignment.rules));
    asDownload(reply, `${assignment.slug}.zip`);
    return archive;
  });
}
