import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { joinRubrics, onlyRubric } from '../../core/course/withhold.ts';
import type { RubricId } from '../../core/grade/grade.ts';
import type { Lang } from '../../core/language.ts';
import { readGradeDocument, readGradeTexts, readRubricVersion } from '../grades/grade-documents.ts';
import { coalesceReads } from '../storage/coalesce-reads.ts';
import type { Database } from '../storage/database.ts';
import { readStudy } from './runs/studies.ts';
import type { GradeState } from './submission-state.ts';

const keptBytes = 32 * 2 ** 20;

/** Reads are limited so that a class polling a freshly started process leaves connections for other requests. */
const readsAtOnce = 2;
const textsAtOnce = 40;

/** The two large parts of a submission's view, as JSON. */
export interface Documents {
  grade(parts: Record<RubricId, GradeState>, lang: Lang, only: RubricId | null): Promise<Buffer>;
  study(grade: GradeState): Promise<Buffer>;
}

/**
 * Caches grade and study documents. They are never updated, so a cached copy cannot go stale. Permission to see one is
 * not cached: each request decides that from the database.
 */
export function keepDocuments(db: Database): Documents {
  const limit = pLimit(readsAtOnce);
  const textsIn = (lang: Lang) => coalesceReads((ids) => readGradeTexts(db, ids, lang), textsAtOnce);
  const texts = { es: textsIn('es'), en: textsIn('en') };
  const cache = new LRUCache<string, Buffer, () => Promise<string>>({
    maxSize: keptBytes,
    sizeCalculation: (json) => json.length,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: read }) => Buffer.from(await read()),
  });

  async function whole(id: number, lang: Lang): Promise<string> {
    const text = await texts[lang](String(id));
    if (text === undefined) throw new Error(`There is no grade ${id}`);
    return text;
  }
  const part = ({ id, rubricDigest }: GradeState, lang: Lang, only: RubricId) =>
    limit(async () => {
      const grade = await readGradeDocument(db, id, lang);
      const rubric = await readRubricVersion(db, rubricDigest);
      return JSON.stringify(onlyRubric(grade, only, rubric));
    });
  const joined = ({ code, profiling }: Record<RubricId, GradeState>, lang: Lang) =>
    limit(async () => {
      const grades = {
        code: await readGradeDocument(db, code.id, lang),
        profiling: await readGradeDocument(db, profiling.id, lang),
      };
      return JSON.stringify(joinRubrics(grades, await readRubricVersion(db, code.rubricDigest)));
    });
  function read(parts: Record<RubricId, GradeState>, lang: Lang, only: RubricId | null): Promise<string> {
    if (only) return part(parts[only], lang, only);
    return parts.code.id === parts.profiling.id ? whole(parts.code.id, lang) : joined(parts, lang);
  }
  const study = ({ runId, study: stored }: GradeState) =>
    limit(async () => JSON.stringify({ ...(await readStudy(db, runId)), hasProfile: Boolean(stored?.profileId) }));

  return {
    grade: (parts, lang, only) =>
      cache.forceFetch(`grade ${parts.code.id} ${parts.profiling.id} ${lang} ${only}`, {
        context: () => read(parts, lang, only),
      }),
    study: (grade) =>
      cache.forceFetch(`study ${grade.runId} ${grade.study?.profileId}`, { context: () => study(grade) }),
  };
}
